package com.veni.webhooks.dispatch;

import static java.util.Objects.requireNonNull;

import com.veni.webhooks.core.delivery.Dispatch;
import com.veni.webhooks.core.delivery.Job;
import com.veni.webhooks.core.delivery.Observer;
import com.veni.webhooks.core.event.Receipt;
import com.veni.webhooks.core.event.RoutedEvent;
import com.veni.webhooks.core.source.Progress;
import com.veni.webhooks.store.Store;
import com.veni.webhooks.store.queue.Publish;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** Stores new events and hands their deliveries to the lanes in memory, so that none is read back. Lives on the loop. */
final class Intake {
    private final Loop loop;
    private final Store store;
    private final Territory territory;
    private final Lanes lanes;
    private final Attempts attempts;
    private final List<Observer> observers;
    private final Outcomes.Feedback feedback;

    Intake(
            Loop loop,
            Store store,
            Territory territory,
            Lanes lanes,
            Attempts attempts,
            List<Observer> observers,
            Outcomes.Feedback feedback) {
        this.loop = loop;
        this.store = store;
        this.territory = territory;
        this.lanes = lanes;
        this.attempts = attempts;
        this.observers = observers;
        this.feedback = feedback;
    }

    CompletableFuture<List<Receipt>> accept(
            List<RoutedEvent> events, Progress progress, long directoryVersion, long now) {
        long node = territory.node();
        Map<UUID, Slot> slots = new HashMap<>();
        for (RoutedEvent event : events) {
            for (RoutedEvent.Route route : event.routes()) {
                Slot slot = lanes.reserve(route.subscription(), event.event().data().length, node, now);
                if (slot != null) {
                    slots.put(route.delivery(), slot);
                }
            }
        }
        CompletableFuture<List<Receipt>> answer = new CompletableFuture<>();
        Consumer<Throwable> refuse = failure -> {
            slots.values().forEach(lanes::free);
            answer.completeExceptionally(failure);
        };
        loop.after(
                store.queue().publish(new Publish.Request(events, progress, directoryVersion, node, slots.keySet())),
                result -> {
                    if (result instanceof Publish.Stored stored) {
                        answer.complete(stored.receipts());
                        start(events, stored, slots);
                    } else if (result instanceof Publish.KeyReused reused) {
                        refuse.accept(new Dispatch.KeyReused(reused.indexes()));
                    } else {
                        refuse.accept(
                                result instanceof Publish.Overtaken
                                        ? new Progress.Overtaken()
                                        : new Dispatch.Outdated());
                    }
                },
                refuse);
        return answer;
    }

    private void start(List<RoutedEvent> events, Publish.Stored stored, Map<UUID, Slot> slots) {
        Iterator<Job> claimed = stored.claimed().iterator();
        Job next = claimed.hasNext() ? claimed.next() : null;
        for (int i = 0; i < events.size(); i++) {
            RoutedEvent event = events.get(i);
            if (!stored.receipts().get(i).id().equals(event.id())) {
                continue;
            }
            for (Observer observer : observers) {
                observer.accepted(event);
            }
            for (RoutedEvent.Route route : event.routes()) {
                long subscription = route.subscription().seq();
                if (next != null && next.claim().delivery().equals(route.delivery())) {
                    attempts.start(next, requireNonNull(slots.remove(route.delivery())));
                    next = claimed.hasNext() ? claimed.next() : null;
                } else if (route.subscription().active()
                        || requireNonNull(store.directory().subscription(subscription))
                                .active()) {
                    feedback.wake(subscription, event.event().createdAt());
                }
            }
        }
        slots.values().forEach(lanes::free);
    }
}
