package com.veni.webhooks.dispatch;

import com.veni.webhooks.store.DeliveryQueue;
import java.time.Clock;
import java.time.Duration;

/** When the clock is set back, so are the waits that were stamped while it was ahead. They would last as much longer. */
final class Rewinder {
    static final Duration PERIOD = Duration.ofMillis(500);

    /** A write that was stamped before the step can be committed well after it. */
    private static final int ROUNDS = 120;

    private static final int ROUNDS_BETWEEN_WRITES = 8;

    private final DeliveryQueue queue;
    private final Clock clock;
    private final Runnable inMemory;
    private final long startedAt;
    private long lastSeen;
    private int roundsLeft;

    Rewinder(DeliveryQueue queue, Clock clock, Runnable inMemory) {
        this.queue = queue;
        this.clock = clock;
        this.inMemory = inMemory;
        startedAt = clock.millis();
    }

    void runOnce() {
        if (lastSeen == 0) {
            // The step may have come while the service was not running.
            lastSeen = Math.max(startedAt, queue.newestWaitingAt());
        }
        long now = clock.millis();
        if (now < lastSeen - PERIOD.toMillis()) {
            roundsLeft = ROUNDS;
            inMemory.run();
        }
        lastSeen = now;
        if (roundsLeft > 0 && roundsLeft-- % ROUNDS_BETWEEN_WRITES == 0) {
            queue.rewind(clock);
        }
    }
}
