package com.veni.webhooks.service;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ConcurrentHashMultiset;
import com.google.common.collect.Multiset;
import com.veni.webhooks.core.Limits;
import com.veni.webhooks.core.Page;
import com.veni.webhooks.core.Refusal;
import com.veni.webhooks.core.Vault;
import com.veni.webhooks.core.delivery.Dispatch;
import com.veni.webhooks.core.registry.Actor;
import com.veni.webhooks.core.registry.Health;
import com.veni.webhooks.core.registry.Owner;
import com.veni.webhooks.core.registry.OwnerRef;
import com.veni.webhooks.core.registry.Secrets;
import com.veni.webhooks.core.registry.Subscription;
import com.veni.webhooks.store.Store;
import java.time.Clock;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Creates, shows, changes and tests subscriptions. */
public final class Subscriptions {
    public static final Duration DEFAULT_GRACE = Duration.ofHours(24);
    private static final Duration LONGEST_GRACE = Duration.ofDays(365);
    /** Test events pass by the lane and its limits, so they have one of their own. */
    private static final int TESTS_AT_ONCE = 5;

    /** The only time that the secret is shown. */
    public record Created(SubscriptionState state, String secret) {}

    private final Store store;
    private final Access access;
    private final SubscriptionRules rules;
    private final Dispatch dispatch;
    private final Vault vault;
    private final Clock clock;
    private final Multiset<Long> testing = ConcurrentHashMultiset.create();

    Subscriptions(Store store, Access access, SubscriptionRules rules, Dispatch dispatch, Vault vault, Clock clock) {
        this.store = store;
        this.access = access;
        this.rules = rules;
        this.dispatch = dispatch;
        this.vault = vault;
        this.clock = clock;
    }

    public Created create(Actor actor, OwnerRef ref, SubscriptionChange wanted) {
        rules.check(actor, access.ownerToChange(actor, ref), wanted, true);
        Secrets secrets = Secrets.fresh();
        Subscription created = store.change(actor, clock.millis(), change -> {
            Owner owner = access.ownerToChange(actor, ref);
            Subscription subscription = rules.apply(rules.blank(owner, change.newSeq(), change.now(), secrets), wanted);
            if (store.directory().subscriptionsOf(owner.seq()).size() >= Limits.SUBSCRIPTIONS_PER_OWNER) {
                throw Refusal.of(
                        Refusal.Kind.INVALID,
                        "An owner may have %s subscriptions. Delete one first.",
                        Limits.SUBSCRIPTIONS_PER_OWNER);
            }
            change.save(subscription);
            change.audit(subscription, "created", "");
            return subscription;
        });
        return new Created(state(created), secrets.current());
    }

    public SubscriptionState get(Actor actor, SubscriptionRef ref) {
        return state(access.subscription(actor, ref));
    }

    public Page<SubscriptionState> list(Actor actor, OwnerRef ref, @Nullable Boolean enabled, Page.Request page) {
        Stream<Subscription> owned =
                store.directory().subscriptionsOf(access.owner(actor, ref).seq()).stream();
        return states(Pages.sorting(owned.filter(isEnabled(enabled)), Subscription::seq, page));
    }

    public Page<SubscriptionState> listAll(Actor actor, @Nullable Boolean enabled, Page.Request page) {
        return listWhere(actor, isEnabled(enabled), page);
    }

    public Page<SubscriptionState> listWhere(Actor actor, Predicate<Subscription> meant, Page.Request page) {
        Access.requireOperator(actor);
        return states(
                Pages.of(store.directory().subscriptions(page.after().seq()).filter(meant), Subscription::seq, page));
    }

    public long countWhere(Actor actor, Predicate<Subscription> meant) {
        Access.requireOperator(actor);
        return store.directory().subscriptions(Long.MAX_VALUE).filter(meant).count();
    }

    /** Picks those that are enabled and whose last attempt failed, as of now. */
    public Predicate<Subscription> failing() {
        Set<Long> failed = store.health().failing();
        return subscription -> subscription.active() && failed.contains(subscription.seq());
    }

    private static Predicate<Subscription> isEnabled(@Nullable Boolean enabled) {
        return subscription -> enabled == null || subscription.active() == enabled;
    }

    public SubscriptionState update(Actor actor, SubscriptionRef ref, SubscriptionChange wanted) {
        rules.check(
                actor,
                store.directory().owner(access.subscriptionToChange(actor, ref).owner()),
                wanted,
                false);
        return state(store.change(actor, clock.millis(), change -> {
            Subscription subscription = rules.apply(access.subscriptionToChange(actor, ref), wanted);
            change.save(subscription);
            change.audit(subscription, "changed", wanted.fieldNames());
            return subscription;
        }));
    }

    /** Returns the new secret. */
    public String rotateSecret(Actor actor, SubscriptionRef ref, Duration grace) {
        if (grace.isNegative() || grace.compareTo(LONGEST_GRACE) > 0) {
            throw Refusal.invalid("grace_seconds", "Give a whole number from %s to %s.", 0, LONGEST_GRACE.toSeconds());
        }
        return store.change(actor, clock.millis(), change -> {
            Subscription subscription = access.subscriptionToChange(actor, ref);
            Secrets secrets;
            try {
                secrets = subscription.secrets(vault).rotated(change.now(), grace);
            } catch (Vault.Unreadable e) {
                // Rotating is how a damaged secret is mended.
                secrets = Secrets.fresh();
            }
            change.save(subscription.with(secrets, vault));
            change.audit(subscription, "secret_rotated", "grace_seconds: " + grace.toSeconds());
            return secrets.current();
        });
    }

    /** Completes when the attempt has ended, which can take the whole time-out. */
    public CompletableFuture<Dispatch.Ping> test(Actor actor, SubscriptionRef ref) {
        Subscription subscription = access.subscriptionToChange(actor, ref);
        if (testing.add(subscription.seq(), 1) >= TESTS_AT_ONCE) {
            testing.remove(subscription.seq());
            throw Refusal.of(
                    Refusal.Kind.TOO_FAST, "%s test events are on their way already. Wait for them.", TESTS_AT_ONCE);
        }
        return dispatch.ping(subscription).whenComplete((ping, failure) -> testing.remove(subscription.seq()));
    }

    SubscriptionState state(Subscription subscription) {
        return new SubscriptionState(
                subscription,
                store.directory().owner(subscription.owner()),
                store.health().of(subscription));
    }

    private Page<SubscriptionState> states(Page<Subscription> page) {
        Map<Long, Health> health = store.health().of(page.items());
        return page.map(subscription -> new SubscriptionState(
                subscription,
                store.directory().owner(subscription.owner()),
                requireNonNull(health.get(subscription.seq()))));
    }
}
