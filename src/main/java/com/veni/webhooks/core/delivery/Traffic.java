package com.veni.webhooks.core.delivery;

import com.veni.webhooks.core.Exchange;
import java.util.Arrays;
import java.util.stream.LongStream;

/** What the whole service did in one stretch of time. Mutable, and not for two threads at once. */
public final class Traffic {
    // The positions are stored.
    private static final int EVENTS = 0;
    private static final int DELIVERED = 1;
    private static final int RECEIVER_FAULTS = 2;
    private static final int INTERNAL_FAULTS = 3;
    private static final int FIRST_LATENCY = 10;

    /** Latencies are counted in bands, each half as wide again as the last, from 1 ms to about a day. */
    private static final long[] BAND_ENDS =
            LongStream.iterate(1, end -> (3 * end + 1) / 2).limit(45).toArray();

    public static final int MEASURES = FIRST_LATENCY + BAND_ENDS.length;

    private final long[] amounts = new long[MEASURES];

    public void countEvent() {
        amounts[EVENTS]++;
    }

    public void countAttempt(Exchange exchange) {
        amounts[exchange.ok() ? DELIVERED : exchange.ourFault() ? INTERNAL_FAULTS : RECEIVER_FAULTS]++;
    }

    public void countLatency(long millis) {
        int found = Arrays.binarySearch(BAND_ENDS, millis);
        amounts[FIRST_LATENCY + Math.min(found < 0 ? -found - 1 : found, BAND_ENDS.length - 1)]++;
    }

    public void add(int measure, long amount) {
        amounts[measure] += amount;
    }

    public void add(Traffic other) {
        Arrays.setAll(amounts, measure -> amounts[measure] + other.amounts[measure]);
    }

    public long amount(int measure) {
        return amounts[measure];
    }

    public long events() {
        return amounts[EVENTS];
    }

    public long delivered() {
        return amounts[DELIVERED];
    }

    public long receiverFaults() {
        return amounts[RECEIVER_FAULTS];
    }

    public long internalFaults() {
        return amounts[INTERNAL_FAULTS];
    }

    /** The end, in milliseconds, of the band that holds this percentile; 0 if no latency was counted. */
    public long latency(int percentile) {
        long all = Arrays.stream(amounts, FIRST_LATENCY, MEASURES).sum();
        long seen = 0;
        for (int band = 0; band < BAND_ENDS.length && all > 0; band++) {
            seen += amounts[FIRST_LATENCY + band];
            if (100 * seen >= percentile * all) {
                return BAND_ENDS[band];
            }
        }
        return 0;
    }
}
