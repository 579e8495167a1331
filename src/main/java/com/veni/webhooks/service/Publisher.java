package com.veni.webhooks.service;

import com.veni.webhooks.core.Futures;
import com.veni.webhooks.core.Limits;
import com.veni.webhooks.core.Refusal;
import com.veni.webhooks.core.delivery.Dispatch;
import com.veni.webhooks.core.event.EventNames;
import com.veni.webhooks.core.event.EventParser;
import com.veni.webhooks.core.event.EventRequest;
import com.veni.webhooks.core.event.Receipt;
import com.veni.webhooks.core.event.RoutedEvent;
import com.veni.webhooks.core.event.Schemas;
import com.veni.webhooks.core.registry.Actor;
import com.veni.webhooks.core.registry.EventType;
import com.veni.webhooks.store.Directory;
import com.veni.webhooks.store.EventRouter;
import com.veni.webhooks.store.Store;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/** Checks, routes and stores events. Every way in publishes through here. */
public final class Publisher {
    private static final Duration IDEMPOTENCY = Duration.ofHours(24);

    private final Directory directory;
    private final EventRouter router;
    private final Dispatch dispatch;
    private final Clock clock;
    private final Executor workers;

    Publisher(Store store, Dispatch dispatch, Clock clock, Executor workers) {
        this.directory = store.directory();
        this.router = store.router();
        this.dispatch = dispatch;
        this.clock = clock;
        this.workers = workers;
    }

    public static void requirePublisher(Actor actor) {
        if (actor instanceof Actor.Member) {
            throw Refusal.of(
                    Refusal.Kind.FORBIDDEN,
                    "An owner's key cannot publish. Use a publisher key or the operator's token.");
        }
    }

    /** Completes once the event is on disk. Never blocks. */
    public CompletableFuture<Receipt> publish(EventRequest request) {
        return publish(List.of(request), false).thenApply(receipts -> receipts.get(0));
    }

    /** Stores all or none; a refusal names the event at fault by its index. */
    public CompletableFuture<List<Receipt>> publishBatch(List<EventRequest> requests) {
        return publish(requests, true);
    }

    /**
     * Routes by the directory in memory. The commit checks that no node had changed it, and if one had, the events are
     * routed once more. So a change holds for the very next event, and no event costs a read.
     */
    private CompletableFuture<List<Receipt>> publish(List<EventRequest> requests, boolean batch) {
        long version = directory.version();
        return attempt(requests, batch, version)
                .exceptionallyCompose(failure -> mayBeOutdated(Futures.cause(failure))
                        ? CompletableFuture.runAsync(directory::sync, workers)
                                .thenCompose(synced -> attempt(requests, batch, Long.MAX_VALUE))
                        : CompletableFuture.failedFuture(failure))
                .exceptionallyCompose(failure -> CompletableFuture.failedFuture(
                        Futures.cause(failure) instanceof Dispatch.KeyReused reused
                                ? placed(keyReused(), batch, reused.index)
                                : failure));
    }

    /** An event type or its schema may have changed on another node a moment ago. */
    private static boolean mayBeOutdated(Throwable failure) {
        return failure instanceof Dispatch.Outdated
                || (failure instanceof Refusal refusal && refusal.kind() == Refusal.Kind.INVALID);
    }

    private CompletableFuture<List<Receipt>> attempt(List<EventRequest> requests, boolean batch, long version) {
        return CompletableFuture.supplyAsync(() -> route(requests, batch), quick(requests) ? Runnable::run : workers)
                .thenCompose(events -> dispatch.accept(events, version));
    }

    /** Schemas, filters and fingerprints read the whole of the data, which must not hold up the caller's event loop. */
    private boolean quick(List<EventRequest> requests) {
        long inspected = 0;
        for (EventRequest request : requests) {
            EventType type = directory.type(request.name());
            if (type != null && router.inspects(request, type)) {
                return false;
            }
            inspected += request.idempotencyKey() == null ? 0 : request.data().length;
        }
        return inspected <= Limits.QUICK_BYTES;
    }

    private List<RoutedEvent> route(List<EventRequest> requests, boolean batch) {
        long now = clock.millis();
        List<RoutedEvent> events = new ArrayList<>(requests.size());
        for (EventRequest request : requests) {
            try {
                events.add(
                        RoutedEvent.of(request, router.route(request, checkedType(request)), once(request, now), now));
            } catch (Refusal e) {
                throw placed(e, batch, events.size());
            }
        }
        return events;
    }

    private EventType checkedType(EventRequest request) {
        if (EventNames.reserved(request.name())) {
            throw Refusal.invalid("event", "Names that begin with webhook. are the service's own. Choose another.");
        }
        EventType type = directory.type(request.name());
        if (type == null) {
            throw Refusal.invalid("event", "'%s' is not in the catalog. See GET /api/v1/event-types.", request.name());
        }
        if (type.schema() != null) {
            Schemas.check("data", type.schema(), request.tree());
        }
        return type;
    }

    private static List<RoutedEvent.Once> once(EventRequest request, long now) {
        String key = request.idempotencyKey();
        return key == null
                ? List.of()
                : List.of(new RoutedEvent.Once("key:" + key, request.fingerprint(), now + IDEMPOTENCY.toMillis()));
    }

    private static Refusal keyReused() {
        return new Refusal(
                Refusal.Kind.CONFLICT,
                "idempotency_key",
                "This key was used for a different event within 24 hours. Give each event its own key.");
    }

    private static Refusal placed(Refusal refusal, boolean batch, int index) {
        return batch ? refusal.within(EventParser.fieldOf(index)) : refusal;
    }
}
