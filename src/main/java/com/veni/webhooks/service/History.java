package com.veni.webhooks.service;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.veni.webhooks.core.Futures;
import com.veni.webhooks.core.Ids;
import com.veni.webhooks.core.Page;
import com.veni.webhooks.core.Refusal;
import com.veni.webhooks.core.delivery.Attempt;
import com.veni.webhooks.core.delivery.Delivery;
import com.veni.webhooks.core.delivery.DeliveryFilter;
import com.veni.webhooks.core.delivery.Dispatch;
import com.veni.webhooks.core.delivery.Status;
import com.veni.webhooks.core.event.Event;
import com.veni.webhooks.core.event.EventNames;
import com.veni.webhooks.core.registry.Actor;
import com.veni.webhooks.core.registry.AuditEntry;
import com.veni.webhooks.core.registry.Owner;
import com.veni.webhooks.core.registry.OwnerRef;
import com.veni.webhooks.core.registry.Subscription;
import com.veni.webhooks.store.HistoryReader;
import com.veni.webhooks.store.Store;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What was sent, and what came of it. */
public final class History {
    /** A delivery with the subscription and the owner that it is for, deleted or not. */
    public record Entry(Delivery delivery, Subscription subscription, Owner owner) {}

    /** @param body null, like the responses' text, if the asker is not authorized for the event */
    public record Detail(Entry entry, @Nullable String body, List<Attempt> attempts) {}

    public record EventDetail(HistoryReader.StoredEvent event, List<Entry> deliveries) {}

    /** What a subscription has not got. A figure from {@link #MOST} up means "at least". */
    public record Unsent(int waiting, int deadLetters) {
        public static final int MOST = 1000;
    }

    private final Store store;
    private final Access access;
    private final Dispatch dispatch;

    History(Store store, Access access, Dispatch dispatch) {
        this.store = store;
        this.access = access;
        this.dispatch = dispatch;
    }

    public Page<Entry> list(Actor actor, SubscriptionRef ref, DeliveryFilter filter, Page.Request page) {
        return store.history()
                .search(access.subscriptionWithHistory(actor, ref).seq(), filter, page)
                .map(this::entry);
    }

    /** The newest deliveries with this reference, over all of an owner's subscriptions. */
    public List<Entry> byReference(Actor actor, OwnerRef ref, String reference, int most) {
        DeliveryFilter filter = new DeliveryFilter(null, null, reference, null, null);
        return store.directory().subscriptionsOf(access.owner(actor, ref).seq()).stream()
                .flatMap(subscription ->
                        store.history().search(subscription.seq(), filter, Page.Request.first(most)).items().stream())
                .sorted(Comparator.comparingLong(Delivery::createdAt)
                        .thenComparingLong(Delivery::seq)
                        .reversed())
                .limit(most)
                .map(this::entry)
                .toList();
    }

    public Unsent unsent(Actor actor, SubscriptionRef ref) {
        long seq = access.subscription(actor, ref).seq();
        return new Unsent(
                store.tally().count(seq, Status.PENDING, Unsent.MOST)
                        + store.tally().count(seq, Status.FAILED, Unsent.MOST),
                store.tally().count(seq, Status.EXHAUSTED, Unsent.MOST));
    }

    public Page<Entry> listAll(Actor actor, DeliveryFilter filter, Page.Request page) {
        Access.requireOperator(actor);
        return store.history().search(null, filter, page).map(this::entry);
    }

    public Detail get(Actor actor, SubscriptionRef ref, String id) {
        return detail(actor, find(access.subscriptionWithHistory(actor, ref), id));
    }

    /** Whoever's it is, a deleted owner's too. */
    public Detail get(Actor actor, String id) {
        Access.requireOperator(actor);
        return detail(actor, Ids.parse(id).flatMap(store.history()::delivery).orElseThrow(History::noSuchDelivery));
    }

    /** Empty unless the text is the id of a delivery. */
    public Optional<Entry> lookUp(Actor actor, String text) {
        Access.requireOperator(actor);
        return Ids.parse(text)
                .filter(id -> id.version() == 7)
                .flatMap(store.history()::delivery)
                .map(this::entry);
    }

    public EventDetail event(Actor actor, String id) {
        Access.requireOperator(actor);
        HistoryReader.StoredEvent event = Ids.parse(id)
                .flatMap(store.history()::event)
                .orElseThrow(() -> Refusal.of(Refusal.Kind.NOT_FOUND, "There is no such event. It may have expired."));
        return new EventDetail(
                event, event.deliveries().stream().map(this::entry).toList());
    }

    public Page<AuditEntry> audit(Actor actor, OwnerRef ref, Page.Request page) {
        return store.audit().list(access.owner(actor, ref).seq(), page);
    }

    public Page<AuditEntry> auditAll(Actor actor, Page.Request page) {
        Access.requireOperator(actor);
        return store.audit().list(null, page);
    }

    /** The owner that an audit entry is about, deleted or not. */
    public @Nullable Owner ownerOf(AuditEntry entry) {
        return entry.owner() == null ? null : store.directory().owner(entry.owner());
    }

    Delivery find(Subscription subscription, String id) {
        return Ids.parse(id)
                .flatMap(store.history()::delivery)
                .filter(delivery -> delivery.subscription() == subscription.seq())
                .orElseThrow(History::noSuchDelivery);
    }

    Entry entry(Delivery delivery) {
        if (store.directory().subscription(delivery.subscription()) == null) {
            // Made on another node since this request began.
            store.directory().sync();
        }
        Subscription subscription = requireNonNull(store.directory().subscription(delivery.subscription()));
        return new Entry(delivery, subscription, store.directory().owner(subscription.owner()));
    }

    private Detail detail(Actor actor, Delivery delivery) {
        Entry entry = entry(delivery);
        List<Attempt> attempts = store.history().attempts(delivery);
        if (!mayRead(actor, entry)) {
            return new Detail(
                    entry, null, attempts.stream().map(Attempt::withoutContent).toList());
        }
        Event event = store.history().eventOf(delivery).orElseThrow(History::noSuchDelivery);
        return new Detail(entry, new String(event.body(delivery.id()), UTF_8), attempts);
    }

    private boolean mayRead(Actor actor, Entry entry) {
        String event = entry.delivery().event();
        return actor instanceof Actor.Operator
                || event.equals(EventNames.PING)
                || Futures.await(
                        dispatch.authorized(entry.subscription(), event).exceptionally(unanswered -> false));
    }

    private static Refusal noSuchDelivery() {
        return Refusal.of(Refusal.Kind.NOT_FOUND, "There is no such delivery. It may have expired.");
    }
}
