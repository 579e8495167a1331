package com.veni.webhooks.faults;

import com.veni.webhooks.faults.Evidence.Accepted;
import com.veni.webhooks.testing.Eventually;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

/** Publishes at an even pace, and catches up after an outage. Each publisher has keys of its own, and so an order. */
final class Load {
    static final int PUBLISHERS = 6;
    private static final int LARGEST_BATCH = 60;
    private static final int KEYS_AT_ONCE = 4;

    /** Spread over the restaurants, this gives a key about eight events. */
    private static final int EVENTS_BEFORE_NEW_KEYS = 1000;

    private final Plan plan;
    private final long startedAt = System.nanoTime();
    private final AtomicInteger numbers = new AtomicInteger();
    private final List<Accepted> accepted = new ArrayList<>();
    private volatile boolean faultsOver;

    Load(Plan plan) {
        this.plan = plan;
    }

    /** Goes on for as long as there are faults, and until the plan's events are published. */
    void publish(int number, WayIn.Publisher publisher) throws InterruptedException {
        var random = new Random(plan.seed() + number);
        int made = 0;
        while (!faultsOver || numbers.get() < plan.events()) {
            var events = new ArrayList<Event>();
            for (int left = random.nextInt(4) == 0 ? 1 : 1 + random.nextInt(LARGEST_BATCH); left > 0; left--) {
                String key = number + "-" + made++ / EVENTS_BEFORE_NEW_KEYS + "-" + random.nextInt(KEYS_AT_ONCE);
                events.add(new Event(numbers.getAndIncrement(), Restaurant.any(random), key));
            }
            long due = plan.length().toNanos() / plan.events() * events.get(0).number();
            LockSupport.parkNanos(startedAt + due - System.nanoTime());
            note(events, untilAccepted(publisher, events));
        }
    }

    void faultsAreOver() {
        faultsOver = true;
    }

    synchronized List<Accepted> accepted() {
        return List.copyOf(accepted);
    }

    private List<List<UUID>> untilAccepted(WayIn.Publisher publisher, List<Event> events) throws InterruptedException {
        long deadline = System.nanoTime() + Site.PATIENCE.toNanos();
        while (true) {
            try {
                return publisher.publish(events);
            } catch (InterruptedException e) {
                throw e;
            } catch (Exception e) {
                if (System.nanoTime() - deadline > 0) {
                    throw new AssertionError("Publishing does not recover", e);
                }
                Eventually.pause(Duration.ofMillis(100));
            }
        }
    }

    private synchronized void note(List<Event> events, List<List<UUID>> receipts) {
        long now = System.nanoTime();
        for (int i = 0; i < events.size(); i++) {
            accepted.add(new Accepted(events.get(i), receipts.isEmpty() ? List.of() : receipts.get(i), now));
        }
    }
}
