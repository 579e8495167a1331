package com.veni.webhooks.service;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.util.concurrent.Uninterruptibles;
import com.veni.webhooks.core.Refusal;
import com.veni.webhooks.core.Texts;
import com.veni.webhooks.core.delivery.Dispatch;
import com.veni.webhooks.core.delivery.Replay;
import com.veni.webhooks.core.event.EventNames;
import com.veni.webhooks.core.event.RoutedEvent;
import com.veni.webhooks.core.registry.Actor;
import com.veni.webhooks.core.registry.Subscription;
import com.veni.webhooks.store.Store;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Disables, enables and deletes subscriptions, and sees to the deliveries that this touches. */
public final class Switches {
    /** How long a reply waits for the dead-letter list to be complete. A larger backlog is finished after the reply. */
    private static final Duration SETTLE = Duration.ofSeconds(2);

    /** @param replayed how many dead letters are being resent */
    public record Enabled(SubscriptionState state, long replayed) {}

    public record EnabledMany(int count, long replayed) {}

    private final Store store;
    private final Access access;
    private final Subscriptions subscriptions;
    private final Dispatch dispatch;
    private final Clock clock;

    Switches(Store store, Access access, Subscriptions subscriptions, Dispatch dispatch, Clock clock) {
        this.store = store;
        this.access = access;
        this.subscriptions = subscriptions;
        this.dispatch = dispatch;
        this.clock = clock;
    }

    /** A person's disable takes the place of an automatic one, and the operator's that of an owner's. */
    public SubscriptionState disable(Actor actor, SubscriptionRef ref) {
        Subscription.Reason reason =
                actor instanceof Actor.Operator ? Subscription.Reason.OPERATOR : Subscription.Reason.OWNER;
        Long failingSince =
                store.health().of(access.subscriptionToChange(actor, ref)).failingSince();
        Subscription disabled = store.change(actor, clock.millis(), change -> {
            Subscription old = access.subscriptionToChange(actor, ref);
            if (old.disabledFor(reason) || old.disabledFor(Subscription.Reason.OPERATOR)) {
                return old;
            }
            long since = old.disabled() == null
                    ? requireNonNullElse(failingSince, change.now())
                    : old.disabled().failingSince();
            Subscription subscription = old.withDisabled(new Subscription.Disabled(reason, change.now(), since));
            change.save(subscription);
            change.audit(subscription, "disabled", Texts.of(reason));
            return subscription;
        });
        setAsideWaiting(List.of(disabled));
        return subscriptions.state(disabled);
    }

    public void delete(Actor actor, SubscriptionRef ref) {
        setAsideWaiting(store.change(actor, clock.millis(), change -> {
            Subscription subscription = access.subscriptionToChange(actor, ref);
            change.save(subscription.asDeleted());
            change.audit(subscription, "deleted", "");
            return List.of(subscription);
        }));
    }

    /** Each lane does that itself, on its own node, so that a crash here leaves nothing half done. */
    void setAsideWaiting(List<Subscription> closed) {
        closed.forEach(subscription -> dispatch.wake(subscription.seq()));
        long deadline = System.nanoTime() + SETTLE.toNanos();
        for (Subscription subscription : closed) {
            while (store.queue().hasWaiting(subscription.seq()) && deadline - System.nanoTime() > 0) {
                Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(5));
            }
        }
    }

    public Enabled enable(Actor actor, SubscriptionRef ref, boolean replay) {
        long replayed = enable(actor, access.subscriptionToChange(actor, ref), replay, false, current -> {
                    if (access.subscriptionToChange(actor, ref).disabledFor(Subscription.Reason.OPERATOR)
                            && actor instanceof Actor.Member) {
                        throw Refusal.of(
                                Refusal.Kind.FORBIDDEN,
                                "The operator disabled this subscription, and only the operator can enable it.");
                    }
                    return true;
                })
                .orElse(0);
        return new Enabled(subscriptions.get(actor, ref), replayed);
    }

    /** Undoes the automatic disables since then, after an outage of our own. */
    public EnabledMany enableAll(Actor actor, Instant disabledSince, boolean replay) {
        Access.requireOperator(actor);
        Predicate<Subscription> meant =
                subscription -> subscription.disabledFor(Subscription.Reason.CONSECUTIVE_FAILURES)
                        && requireNonNull(subscription.disabled()).at() >= disabledSince.toEpochMilli();
        var replayed = store.directory().disabledSubscriptions().stream().filter(meant).toList().stream()
                .flatMapToLong(subscription -> enable(actor, subscription, replay, false, meant).stream())
                .summaryStatistics();
        return new EnabledMany((int) replayed.getCount(), replayed.getSum());
    }

    /** Does nothing if a person has disabled or changed it since the ping was sent. */
    void recover(Subscription pinged) {
        enable(
                Actor.SERVICE,
                pinged,
                true,
                true,
                current -> Objects.equals(current.disabled(), pinged.disabled())
                        && current.settings().equals(pinged.settings()));
    }

    /** The replay starts in the same commit, so nothing overtakes it. Returns its size, if the subscription was still meant. */
    private OptionalLong enable(
            Actor actor, Subscription seen, boolean replay, boolean recovered, Predicate<Subscription> stillMeant) {
        long missed = replay ? store.queue().countDeadLetters(Replay.Scope.missedBy(seen)) : 0;
        List<Long> toWake = store.change(actor, clock.millis(), change -> {
            Subscription current = requireNonNull(store.directory().subscription(seen.seq()));
            if (!stillMeant.test(current) || current.deleted()) {
                return List.of();
            }
            change.save(current.withDisabled(null));
            change.resetFailures(current);
            if (replay) {
                change.replay(Replay.Scope.missedBy(current), missed);
            }
            change.audit(current, "enabled", replay ? "replayed: " + missed : "");
            List<RoutedEvent.Route> listeners =
                    recovered ? change.raise(EventNames.SUBSCRIPTION_RECOVERED, current) : List.of();
            return Stream.concat(Stream.of(current), listeners.stream().map(RoutedEvent.Route::subscription))
                    .map(Subscription::seq)
                    .toList();
        });
        toWake.forEach(dispatch::wake);
        return toWake.isEmpty() ? OptionalLong.empty() : OptionalLong.of(missed);
    }
}
