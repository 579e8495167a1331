package com.veni.webhooks.dispatch;

import static java.util.Objects.requireNonNull;

import com.veni.webhooks.core.Texts;
import com.veni.webhooks.core.event.EventNames;
import com.veni.webhooks.core.event.RoutedEvent;
import com.veni.webhooks.core.registry.Actor;
import com.veni.webhooks.core.registry.Subscription;
import com.veni.webhooks.store.Change;
import com.veni.webhooks.store.Store;
import com.veni.webhooks.store.queue.Due;
import java.time.Clock;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.LongConsumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Disables a subscription whose attempts have failed too often in a row. Lives on the loop. */
final class AutoDisable {
    private static final Logger LOG = LoggerFactory.getLogger(AutoDisable.class);

    private final Loop loop;
    private final Store store;
    private final Lanes lanes;
    private final Clock clock;
    private final LongConsumer wake;
    private final Set<Long> underWay = new HashSet<>();

    AutoDisable(Loop loop, Store store, Lanes lanes, Clock clock, LongConsumer wake) {
        this.loop = loop;
        this.store = store;
        this.lanes = lanes;
        this.clock = clock;
        this.wake = wake;
    }

    /** If the change cannot be stored, the next failure asks again. */
    void disable(long subscription, long failingSince, String failedEvent) {
        if (!current(subscription).active() || !underWay.add(subscription)) {
            return;
        }
        lanes.pause(subscription, Due.NEVER);
        loop.blocking(() -> store.change(
                        Actor.SERVICE,
                        clock.millis(),
                        change -> apply(change, current(subscription), failingSince, failedEvent)))
                .onSuccess(listeners -> listeners.forEach(
                        route -> wake.accept(route.subscription().seq())))
                .onComplete(ended -> {
                    underWay.remove(subscription);
                    lanes.pause(subscription, 0);
                });
    }

    boolean idle() {
        return underWay.isEmpty();
    }

    private List<RoutedEvent.Route> apply(
            Change change, Subscription subscription, long failingSince, String failedEvent) {
        if (!subscription.active()) {
            return List.of();
        }
        Subscription.Reason reason = Subscription.Reason.CONSECUTIVE_FAILURES;
        change.save(subscription.withDisabled(new Subscription.Disabled(reason, change.now(), failingSince)));
        change.audit(subscription, "disabled", Texts.of(reason));
        LOG.atWarn()
                .addKeyValue("subscription", subscription.id())
                .log("Disabled after too many failed attempts in a row");
        // The failures of operational events raise none, or two failing listeners would keep each other busy.
        return EventNames.reserved(failedEvent)
                ? List.of()
                : change.raise(EventNames.SUBSCRIPTION_DISABLED, subscription);
    }

    private Subscription current(long subscription) {
        return requireNonNull(store.directory().subscription(subscription));
    }
}
