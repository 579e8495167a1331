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
import com.veni.webhooks.core.source.Message;
import com.veni.webhooks.core.source.Progress;
import com.veni.webhooks.core.source.Reason;
import com.veni.webhooks.store.Directory;
import com.veni.webhooks.store.EventRouter;
import com.veni.webhooks.store.Store;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Checks, routes and stores events. Every way in publishes through here. */
public final class Publisher {
    private static final Logger LOG = LoggerFactory.getLogger(Publisher.class);
    private static final Duration IDEMPOTENCY = Duration.ofHours(24);

    /** What becomes of one message among many. */
    sealed interface Verdict {}

    record Published(Receipt receipt) implements Verdict {}

    record Refused(Refusal refusal) implements Verdict {
        Reason reason() {
            return Reason.of(refusal);
        }
    }

    private final Directory directory;
    private final EventRouter router;
    private final Dispatch dispatch;
    private final Clock clock;
    private final Executor workers;
    private final TreeRoom trees = new TreeRoom();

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
     * Stores the messages that are acceptable, in order, and in the same commit the progress that follows from the
     * verdicts. Blocks.
     *
     * @throws Progress.Overtaken if someone else has taken the messages
     */
    List<Verdict> publishEach(List<Message> messages, Function<List<Verdict>, Progress> progress) {
        try {
            return publishEach(messages, progress, directory.version());
        } catch (Dispatch.Outdated e) {
            return publishEach(messages, progress, Long.MAX_VALUE);
        }
    }

    private List<Verdict> publishEach(
            List<Message> messages, Function<List<Verdict>, Progress> progress, long version) {
        Judged judged = judge(messages);
        while (true) {
            try {
                return Futures.await(store(judged, progress, version));
            } catch (Dispatch.KeyReused reused) {
                judged.refuse(reused.indexes, keyReused());
            }
        }
    }

    /** One try of {@link #publishEach}, without waiting for the commit. Tries are committed in the order of the calls. */
    CompletableFuture<List<Verdict>> tryEach(List<Message> messages, Function<List<Verdict>, Progress> progress) {
        long version = directory.version();
        return store(judge(messages), progress, version);
    }

    private Judged judge(List<Message> messages) {
        long now = clock.millis();
        Judged judged = new Judged();
        for (Message message : messages) {
            try {
                judged.accept(route(message.request(), now));
            } catch (RuntimeException e) {
                judged.refuse(e instanceof Refusal refusal ? refusal : bug(message, e));
            }
        }
        return judged;
    }

    private CompletableFuture<List<Verdict>> store(
            Judged judged, Function<List<Verdict>, Progress> progress, long version) {
        return dispatch.accept(judged.events(), progress.apply(judged.verdicts()), version)
                .thenApply(judged::stored);
    }

    /** A message that trips a bug would otherwise hold up all behind it for good. */
    private static Refusal bug(Message message, RuntimeException failure) {
        LOG.error("Checking the message from {} failed", message.origin(), failure);
        return Refusal.of(
                Refusal.Kind.UNAVAILABLE, "A fault in the service kept this from being checked. See the log.");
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
                                ? placed(keyReused(), batch, reused.indexes.get(0))
                                : failure));
    }

    /** An event type or its schema may have changed on another node a moment ago. */
    private static boolean mayBeOutdated(Throwable failure) {
        return failure instanceof Dispatch.Outdated
                || (failure instanceof Refusal refusal && refusal.kind() == Refusal.Kind.INVALID);
    }

    private CompletableFuture<List<Receipt>> attempt(List<EventRequest> requests, boolean batch, long version) {
        return CompletableFuture.supplyAsync(() -> route(requests, batch), quick(requests) ? Runnable::run : workers)
                .thenCompose(events -> dispatch.accept(events, Progress.NONE, version));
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
                events.add(route(request, now));
            } catch (Refusal e) {
                throw placed(e, batch, events.size());
            }
        }
        return events;
    }

    private RoutedEvent route(EventRequest request, long now) {
        return TreeRoom.neededFor(request.data())
                ? trees.within(request.data(), () -> inspect(request, now))
                : inspect(request, now);
    }

    private RoutedEvent inspect(EventRequest request, long now) {
        return RoutedEvent.of(request, router.route(request, checkedType(request)), once(request, now), now);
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
