package com.veni.webhooks.dispatch;

import com.veni.webhooks.core.Futures;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.internal.ContextInternal;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The one event loop on which lanes and attempts live, so that they need no locks. */
final class Loop implements Executor {
    private static final int TICK_MS = 20;
    private static final long STALL_NANOS = TimeUnit.SECONDS.toNanos(1);

    private final Context context;
    private volatile @Nullable Thread thread;
    private long tickedAt = System.nanoTime();
    private long stalledUntil = tickedAt;

    Loop(Context context) {
        this.context = context;
    }

    /** Lanes wake by looking at the clock on each tick, so a test can move the clock in place of waiting. */
    void start(Runnable onTick) {
        execute(() -> {
            thread = Thread.currentThread();
            context.owner().setPeriodic(TICK_MS, timer -> {
                long now = System.nanoTime();
                stalledUntil = now - tickedAt > STALL_NANOS ? now : stalledUntil;
                tickedAt = now;
                onTick.run();
            });
        });
    }

    /** Always queues, so that tasks run in the order in which they were handed over. */
    @Override
    public void execute(Runnable task) {
        context.runOnContext(nothing -> task.run());
    }

    /** Starts the work on the loop: at once if the caller is on it. */
    <T> CompletableFuture<T> call(Supplier<CompletableFuture<T>> work) {
        return Thread.currentThread().equals(thread) ? work.get() : Futures.on(this, work);
    }

    /** Hands a write's result to the loop, in the order of the commits. */
    <T> void after(CompletableFuture<T> write, Consumer<T> then, Consumer<Throwable> otherwise) {
        var unused = write.whenComplete((result, failure) -> execute(() -> {
            if (failure == null) {
                then.accept(result);
            } else {
                otherwise.accept(Futures.cause(failure));
            }
        }));
    }

    /** Runs the task once the sockets have been looked at, which the loop does not do while tasks are queued. */
    void afterReading(Runnable task) {
        var unused =
                ((ContextInternal) context).nettyEventLoop().schedule(() -> execute(task), 0, TimeUnit.NANOSECONDS);
    }

    void later(Duration delay, Runnable task) {
        context.owner().setTimer(delay.toMillis(), timer -> task.run());
    }

    <T> Future<T> blocking(Callable<T> work) {
        return context.executeBlocking(work, false);
    }

    /** Whether this process has been frozen or starved since then, so that a time-out says nothing about a receiver. */
    boolean stalledSince(long nanoTime) {
        return stalledUntil - nanoTime > 0 || System.nanoTime() - tickedAt > STALL_NANOS;
    }
}
