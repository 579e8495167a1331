package com.veni.webhooks.service;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.veni.webhooks.core.delivery.Dispatch;
import com.veni.webhooks.core.delivery.RetryRules;
import com.veni.webhooks.core.registry.Health;
import com.veni.webhooks.core.registry.Subscription;
import com.veni.webhooks.store.Store;
import java.time.Clock;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Collectors;

/**
 * Pings the automatically disabled subscriptions that ask for it, and enables those that answer. The waits start again
 * only after a real delivery succeeds, so a receiver that answers pings alone is tried ever less often.
 */
public final class Recovery {
    private static final int PINGS_AT_ONCE = 200;

    private record Plan(Subscription.Disabled disabled, long pingAt) {}

    private record Answer(Subscription subscription, boolean ok) {}

    private final Store store;
    private final Switches switches;
    private final Dispatch dispatch;
    private final RetryRules retries;
    private final Clock clock;
    private final Map<Long, Plan> plans = new HashMap<>();
    private final Set<Long> pinging = new HashSet<>();
    private final Queue<Answer> answers = new ConcurrentLinkedQueue<>();

    Recovery(Store store, Switches switches, Dispatch dispatch, RetryRules retries, Clock clock) {
        this.store = store;
        this.switches = switches;
        this.dispatch = dispatch;
        this.retries = retries;
        this.clock = clock;
    }

    /** From one thread only. */
    public void runOnce() {
        for (Answer answer = answers.poll(); answer != null; answer = answers.poll()) {
            pinging.remove(answer.subscription().seq());
            if (answer.ok()) {
                switches.recover(answer.subscription());
            }
        }
        List<Subscription> waiting = store.directory().disabledSubscriptions().stream()
                .filter(this::mayRecover)
                .toList();
        plan(waiting);
        long now = clock.millis();
        List<Subscription> due = waiting.stream()
                .filter(subscription ->
                        requireNonNull(plans.get(subscription.seq())).pingAt() <= now)
                .limit(PINGS_AT_ONCE - pinging.size())
                .toList();
        if (!due.isEmpty()) {
            store.health().countProbes(due, now);
            due.forEach(this::ping);
        }
    }

    private boolean mayRecover(Subscription subscription) {
        return subscription.settings().autoRecover()
                && subscription.disabledFor(Subscription.Reason.CONSECUTIVE_FAILURES)
                && dispatch.owns(subscription.seq())
                && !pinging.contains(subscription.seq())
                && !store.directory().owner(subscription.owner()).suspended();
    }

    private void plan(List<Subscription> waiting) {
        plans.keySet().retainAll(waiting.stream().map(Subscription::seq).collect(Collectors.toSet()));
        List<Subscription> unplanned = waiting.stream()
                .filter(subscription -> {
                    Plan plan = plans.get(subscription.seq());
                    return plan == null || !plan.disabled().equals(subscription.disabled());
                })
                .toList();
        Map<Long, Health> healths =
                unplanned.isEmpty() ? Map.of() : store.health().of(unplanned);
        for (Subscription subscription : unplanned) {
            Subscription.Disabled disabled = requireNonNull(subscription.disabled());
            Health health = requireNonNull(healths.get(subscription.seq()));
            long last = Math.max(disabled.at(), requireNonNullElse(health.probedAt(), 0L));
            plans.put(
                    subscription.seq(),
                    new Plan(disabled, last + retries.probeWait(health.probes()).toMillis()));
        }
    }

    private void ping(Subscription subscription) {
        plans.remove(subscription.seq());
        pinging.add(subscription.seq());
        var unused = dispatch.ping(subscription)
                .whenComplete((ping, failure) -> answers.add(new Answer(
                        subscription,
                        failure == null && ping.attempt().exchange().ok())));
    }
}
