package com.veni.webhooks.source;

import java.util.concurrent.TimeUnit;

/** Paces the checks that a reader makes between batches. The first is due at once. */
final class EverySecond {
    private long next = System.nanoTime();

    boolean due() {
        long now = System.nanoTime();
        if (now - next < 0) {
            return false;
        }
        next = now + TimeUnit.SECONDS.toNanos(1);
        return true;
    }
}
