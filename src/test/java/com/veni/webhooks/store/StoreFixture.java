package com.veni.webhooks.store;

import static com.veni.webhooks.core.Futures.await;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.veni.webhooks.core.AttemptError;
import com.veni.webhooks.core.Exchange;
import com.veni.webhooks.core.delivery.Attempt;
import com.veni.webhooks.core.delivery.Delivery;
import com.veni.webhooks.core.delivery.ExhaustedReason;
import com.veni.webhooks.core.delivery.Job;
import com.veni.webhooks.core.delivery.Next;
import com.veni.webhooks.core.delivery.Outcome;
import com.veni.webhooks.core.delivery.Status;
import com.veni.webhooks.core.event.EventRequest;
import com.veni.webhooks.core.event.RoutedEvent;
import com.veni.webhooks.core.registry.Actor;
import com.veni.webhooks.core.registry.OwnerRef;
import com.veni.webhooks.core.registry.RetryProfile;
import com.veni.webhooks.core.registry.Subscription;
import com.veni.webhooks.core.registry.SubscriptionSettings;
import com.veni.webhooks.core.source.Progress;
import com.veni.webhooks.store.queue.ClaimDue;
import com.veni.webhooks.store.queue.Publish;
import com.veni.webhooks.store.queue.RecordOutcomes;
import com.veni.webhooks.store.sql.Dialect;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** An open store with one node and one ordered subscription, and short ways to call it. Times are plain numbers. */
abstract class StoreFixture {
    static final long NODE = 7;
    static final long NOW = 1_800_000_000_000L;
    static final int DISABLE_AFTER = 3;
    static final Exchange OK = new Exchange(200, null, null, null, true);
    static final Exchange REFUSED = new Exchange(500, AttemptError.HTTP_STATUS, null, "busy", true);
    static final Next DELIVERED = new Next.Delivered();
    static final Next EXHAUSTED = new Next.Exhausted(ExhaustedReason.ATTEMPTS_USED);

    Store store;
    Subscription subscription;

    /** The same database each time that one test asks, and empty at first. */
    abstract Dialect database();

    @BeforeEach
    void open() {
        store = new Store(database());
        store.directory().sync();
        store.leases().join(NODE, "test", NOW);
        store.actFor(NODE);
        subscription = subscribe();
    }

    @AfterEach
    void close() {
        store.close();
    }

    void reopen() {
        store.close();
        store = new Store(database());
        store.directory().sync();
        store.actFor(NODE);
    }

    Subscription subscribe() {
        var settings = new SubscriptionSettings(
                "https://pos.test/",
                List.of("*"),
                "",
                RetryProfile.FAST,
                null,
                false,
                null,
                true,
                null,
                null,
                null,
                false,
                List.of(),
                false,
                false);
        long owner = store.directory().owner(OwnerRef.PLATFORM).seq();
        return store.change(Actor.OPERATOR, NOW, change -> {
            var made = new Subscription(
                    change.newSeq(), UUID.randomUUID(), owner, NOW, settings, Subscription.Sealed.NOTHING, null, false);
            change.save(made);
            return made;
        });
    }

    void change(Consumer<Change> work) {
        store.change(Actor.OPERATOR, NOW, change -> {
            work.accept(change);
            return true;
        });
    }

    void disable() {
        subscription = subscription.withDisabled(new Subscription.Disabled(Subscription.Reason.OWNER, NOW, NOW));
        change(change -> change.save(subscription));
    }

    static EventRequest request(String data, String orderingKey) {
        return new EventRequest("order.created", data.getBytes(UTF_8), "42", null, "A-1", null, orderingKey);
    }

    RoutedEvent event() {
        return keyed(null);
    }

    RoutedEvent keyed(String orderingKey) {
        return RoutedEvent.of(request("{}", orderingKey), List.of(subscription), List.of(), NOW);
    }

    RoutedEvent once(String key, String data, long at) {
        EventRequest request = request(data, null);
        var once = new RoutedEvent.Once(key, request.fingerprint(), at + 1000);
        return RoutedEvent.of(request, List.of(subscription), List.of(once), at);
    }

    CompletableFuture<Publish.Result> submit(long version, long node, Set<UUID> reserved, RoutedEvent... events) {
        return store.queue().publish(new Publish.Request(List.of(events), Progress.NONE, version, node, reserved));
    }

    Publish.Result tryPublish(RoutedEvent... events) {
        return await(submit(store.directory().version(), NODE, Set.of(), events));
    }

    /** The ids of the deliveries in the answer. */
    List<UUID> publish(RoutedEvent... events) {
        return ((Publish.Stored) tryPublish(events))
                .receipts().stream()
                        .flatMap(receipt -> receipt.deliveries().stream())
                        .map(entry -> entry.id())
                        .toList();
    }

    List<UUID> publishMany(int count) {
        return publish(Stream.generate(this::event).limit(count).toArray(RoutedEvent[]::new));
    }

    ClaimDue.Found ask(long node, int slots, long at, long bytes) {
        var want = new ClaimDue.Want(subscription.seq(), slots, 16, true);
        return await(store.queue().claim(new ClaimDue.Request(node, at, List.of(want), bytes)))
                .get(0);
    }

    List<Job> claim(int slots, long at) {
        return ask(NODE, slots, at, Long.MAX_VALUE).jobs();
    }

    /** Publishes an event and claims it. */
    Job inFlight() {
        publish(event());
        return claim(1, NOW).get(0);
    }

    CompletableFuture<RecordOutcomes.Result> submit(Job job, Exchange exchange, Next next, long at) {
        var attempt = new Attempt(at, 5, exchange, "https://pos.test/", "v1,00");
        return store.queue().record(new Outcome(job.claim(), at, attempt, next, DISABLE_AFTER, null));
    }

    RecordOutcomes.Result end(Job job, Exchange exchange, Next next) {
        return await(submit(job, exchange, next, NOW));
    }

    static Next retryAt(long at) {
        return new Next.Waiting(Status.FAILED, at, 1);
    }

    Delivery stored(UUID id) {
        return store.history().delivery(id).orElseThrow();
    }

    static UUID id(Job job) {
        return job.claim().delivery();
    }

    static List<UUID> ids(List<Job> jobs) {
        return jobs.stream().map(StoreFixture::id).toList();
    }
}
