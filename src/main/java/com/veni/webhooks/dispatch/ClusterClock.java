package com.veni.webhooks.dispatch;

import com.veni.webhooks.store.Leases;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;

/** This machine's clock, set right by the database's, so that a node with a wrong clock stamps and waits like the rest. */
public final class ClusterClock extends Clock {
    private static final int TOLERANCE_MS = 10;

    private final Clock machine;
    private volatile long correction;

    public ClusterClock(Clock machine) {
        this.machine = machine;
    }

    void correct(Leases.Renewal renewal) {
        if (Math.abs(renewal.clockError() - correction) > renewal.uncertainty() + TOLERANCE_MS) {
            correction = renewal.clockError();
        }
    }

    @Override
    public long millis() {
        return machine.millis() + correction;
    }

    @Override
    public Instant instant() {
        return Instant.ofEpochMilli(millis());
    }

    @Override
    public ZoneId getZone() {
        return ZoneOffset.UTC;
    }

    @Override
    public Clock withZone(ZoneId zone) {
        throw new UnsupportedOperationException("the service keeps UTC");
    }
}
