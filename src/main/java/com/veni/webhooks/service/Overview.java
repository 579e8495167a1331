package com.veni.webhooks.service;

import com.veni.webhooks.core.delivery.Status;
import com.veni.webhooks.core.registry.Actor;
import com.veni.webhooks.core.registry.Subscription;
import com.veni.webhooks.store.Leases;
import com.veni.webhooks.store.Store;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** The state of the whole installation, for the operator. It answers within half a second, whatever the queue holds. */
public final class Overview {
    /**
     * @param counts null until the first count has ended, and while the database is unavailable
     * @param pulse null likewise
     * @param disabled the subscriptions that are disabled, for any reason
     * @param disabledAutomatically those of them that failed too often
     */
    public record Snapshot(
            @Nullable Counts counts, @Nullable Pulse pulse, long disabled, long disabledAutomatically) {}

    /** @param at when they were counted; a large queue is counted less often */
    public record Counts(long at, long pending, long delivering, long failed, long deadLetters) {
        /** The deliveries that have not ended. */
        public long backlog() {
            return pending + delivering + failed;
        }
    }

    /**
     * @param oldestDueAge how long the longest-waiting delivery has been due; zero if none is. Replayed ones, and
     *     those behind an earlier one of their ordering key, are not late and do not count.
     * @param nodes oldest first
     */
    public record Pulse(long at, Duration oldestDueAge, List<Leases.Member> nodes) {}

    private final Store store;
    private final Clock clock;
    private final Recent<Counts> counts;
    private final Recent<Pulse> pulse;

    public Overview(Store store, Clock clock, Executor workers) {
        this.store = store;
        this.clock = clock;
        counts = new Recent<>(this::count, clock, workers);
        pulse = new Recent<>(this::takePulse, clock, workers);
    }

    public Snapshot get(Actor actor) {
        Access.requireOperator(actor);
        CompletableFuture.allOf(counts.refresh(), pulse.refresh()).join();
        List<Subscription> disabled = List.copyOf(store.directory().disabledSubscriptions());
        long automatically = disabled.stream()
                .filter(subscription -> subscription.disabledFor(Subscription.Reason.CONSECUTIVE_FAILURES))
                .count();
        return new Snapshot(counts.latest(), pulse.latest(), disabled.size(), automatically);
    }

    private Counts count() {
        return new Counts(
                clock.millis(),
                store.tally().count(Status.PENDING),
                store.tally().count(Status.DELIVERING),
                store.tally().count(Status.FAILED),
                store.tally().count(Status.EXHAUSTED));
    }

    private Pulse takePulse() {
        long now = clock.millis();
        return new Pulse(
                now,
                Duration.ofMillis(now - store.tally().oldestDue(now)),
                store.leases().members());
    }
}
