package com.veni.webhooks.service;

import java.time.Clock;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A figure that may be slow to read. It is read in the background, only on demand, and kept for a moment. */
final class Recent<T> {
    private static final long KEEP_MS = 1_000;
    /** A slow reading is kept this many times as long as it took, which bounds its share of the database. */
    private static final int REST_FACTOR = 10;

    private static final long PATIENCE_MS = 400;

    private final Supplier<T> read;
    private final Clock clock;
    private final Executor workers;
    private CompletableFuture<?> reading = CompletableFuture.completedFuture(true);
    private volatile @Nullable T value;
    private volatile long keepUntil = Long.MIN_VALUE;

    Recent(Supplier<T> read, Clock clock, Executor workers) {
        this.read = read;
        this.clock = clock;
        this.workers = workers;
    }

    /** Starts a reading if one is due. The result completes when that ends, or after a short wait. */
    synchronized CompletableFuture<?> refresh() {
        if (reading.isDone() && clock.millis() >= keepUntil) {
            reading = CompletableFuture.runAsync(this::readNow, workers).handle((done, failure) -> true);
        }
        return reading.thenApply(done -> true).completeOnTimeout(true, PATIENCE_MS, TimeUnit.MILLISECONDS);
    }

    /** Null before the first reading ends, and after one that failed. */
    @Nullable
    T latest() {
        return value;
    }

    private void readNow() {
        long began = clock.millis();
        T found = null;
        try {
            found = read.get();
        } finally {
            long now = clock.millis();
            value = found;
            keepUntil = now + Math.max(KEEP_MS, found == null ? 0 : REST_FACTOR * (now - began));
        }
    }
}
