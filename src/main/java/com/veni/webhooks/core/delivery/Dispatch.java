package com.veni.webhooks.core.delivery;

import com.veni.webhooks.core.event.Receipt;
import com.veni.webhooks.core.event.RoutedEvent;
import com.veni.webhooks.core.registry.Subscription;
import com.veni.webhooks.core.source.Progress;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;

/** What the use cases ask of the sending side. Any thread may call. */
public interface Dispatch {
    /** The events were routed by an outdated directory. Nothing was stored, and the directory is now up to date. */
    final class Outdated extends RuntimeException {
        public Outdated() {
            super(null, null, false, false);
        }
    }

    /** The events at these indexes have the idempotency keys of different ones. Nothing was stored. */
    final class KeyReused extends RuntimeException {
        public final transient List<Integer> indexes;

        public KeyReused(List<Integer> indexes) {
            super(null, null, false, false);
            this.indexes = indexes;
        }
    }

    record Ping(UUID delivery, Attempt attempt) {}

    /** Stores all of the events with the progress, or nothing, and starts their deliveries. */
    CompletableFuture<List<Receipt>> accept(List<RoutedEvent> events, Progress progress, long directoryVersion);

    /** Tells the subscription's lane, on whichever node, that the store has work for it. */
    void wake(long subscription);

    /** Whether this node sends for the subscription. */
    boolean owns(long subscription);

    /** Sends the test event, once, and adds it to the history. */
    CompletableFuture<Ping> ping(Subscription subscription);

    /** The authorization check. Fails if it cannot be made. */
    CompletableFuture<Boolean> authorized(Subscription subscription, String event);
}
