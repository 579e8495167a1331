package com.veni.webhooks.service;

import com.veni.webhooks.core.Limits;
import io.vertx.core.Context;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;

/** Bounds the JSON that workers hold as trees at one time. A tree can be eighty times the size of its text. */
final class TreeRoom {
    private static final int NEGLIGIBLE_BYTES = 16 << 10;

    private final Semaphore bytes = new Semaphore(
            (int) Math.max(
                    Limits.EVENT_BYTES, Math.min(1 << 30, Runtime.getRuntime().maxMemory() / 256)),
            true);

    /** The event loop never waits. It makes one tree at a time, and only small ones. */
    static boolean neededFor(byte[] json) {
        return json.length > NEGLIGIBLE_BYTES && !Context.isOnEventLoopThread();
    }

    <T> T within(byte[] json, Supplier<T> work) {
        int size = Math.min(json.length, Limits.EVENT_BYTES);
        bytes.acquireUninterruptibly(size);
        try {
            return work.get();
        } finally {
            bytes.release(size);
        }
    }
}
