package com.veni.webhooks.service;

import com.veni.webhooks.core.Refusal;
import com.veni.webhooks.core.delivery.Delivery;
import com.veni.webhooks.core.delivery.DeliveryFilter;
import com.veni.webhooks.core.delivery.Dispatch;
import com.veni.webhooks.core.delivery.Replay;
import com.veni.webhooks.core.event.EventNames;
import com.veni.webhooks.core.registry.Actor;
import com.veni.webhooks.core.registry.Subscription;
import com.veni.webhooks.store.Store;
import java.time.Clock;
import java.util.Optional;

/** Sends deliveries again: one by one, or a range of dead letters. */
public final class Redelivery {
    private final Store store;
    private final Access access;
    private final History history;
    private final Dispatch dispatch;
    private final Clock clock;

    Redelivery(Store store, Access access, History history, Dispatch dispatch, Clock clock) {
        this.store = store;
        this.access = access;
        this.history = history;
        this.dispatch = dispatch;
        this.clock = clock;
    }

    public History.Entry resend(Actor actor, SubscriptionRef ref, String id) {
        Subscription subscription = access.subscriptionToChange(actor, ref);
        Delivery delivery = history.find(subscription, id);
        if (delivery.event().equals(EventNames.PING)) {
            throw Refusal.of(Refusal.Kind.CONFLICT, "A test event is not resent. Send a new one.");
        }
        store.change(actor, clock.millis(), change -> {
            requireEnabled(access.subscriptionToChange(actor, ref));
            if (!change.resend(delivery)) {
                throw Refusal.of(
                        Refusal.Kind.CONFLICT, "The delivery is queued or in flight already. Wait for its result.");
            }
            change.audit(subscription.owner(), "delivery.resent", delivery.id().toString(), "");
            return delivery;
        });
        Delivery queued = history.find(subscription, id);
        dispatch.wake(subscription.seq());
        return history.entry(queued);
    }

    /** How many dead letters a replay would resend. */
    public long count(Actor actor, SubscriptionRef ref, DeliveryFilter filter) {
        return store.queue().countDeadLetters(Replay.Scope.matching(access.subscription(actor, ref), filter));
    }

    /** Returns how many are being resent. A large replay goes on after the reply. */
    public long replay(Actor actor, SubscriptionRef ref, DeliveryFilter filter) {
        Subscription seen = requireEnabled(access.subscriptionToChange(actor, ref));
        long count = count(actor, ref, filter);
        if (count > 0) {
            store.change(actor, clock.millis(), change -> {
                Subscription subscription = requireEnabled(access.subscriptionToChange(actor, ref));
                change.replay(Replay.Scope.matching(subscription, filter), count);
                change.audit(subscription, "replayed", "replayed: " + count);
                return count;
            });
            dispatch.wake(seen.seq());
        }
        return count;
    }

    public Optional<Replay> latestReplay(Actor actor, SubscriptionRef ref) {
        return store.queue().latestReplay(access.subscription(actor, ref).seq());
    }

    private static Subscription requireEnabled(Subscription subscription) {
        if (!subscription.active()) {
            throw Refusal.of(Refusal.Kind.CONFLICT, "The subscription is disabled. Enable it first.");
        }
        return subscription;
    }
}
