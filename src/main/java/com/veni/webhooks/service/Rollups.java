package com.veni.webhooks.service;

import static java.util.Objects.requireNonNull;

import com.veni.webhooks.core.Refusal;
import com.veni.webhooks.core.delivery.Attempt;
import com.veni.webhooks.core.delivery.Observer;
import com.veni.webhooks.core.delivery.Outcome;
import com.veni.webhooks.core.delivery.Traffic;
import com.veni.webhooks.core.event.Event;
import com.veni.webhooks.core.event.RoutedEvent;
import com.veni.webhooks.core.registry.Actor;
import com.veni.webhooks.core.registry.Subscription;
import com.veni.webhooks.store.RollupStore;
import com.veni.webhooks.store.RollupStore.Hour;
import com.veni.webhooks.store.Store;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Counts traffic in memory for the charts, and adds it to the database now and then. A crash loses the counts since
 * the last flush, and nothing else.
 */
public final class Rollups implements Observer, AutoCloseable {
    public static final Duration FLUSH_EVERY = Duration.ofSeconds(15);
    public static final int HOURS = 24;

    private static final long MINUTE = Duration.ofMinutes(1).toMillis();
    private static final long HOUR = Duration.ofHours(1).toMillis();
    private static final long KEEP = 2 * HOURS * HOUR;

    /** Stretches of {@code step} milliseconds, oldest first. The last is not over yet. */
    public record Series<T>(long from, long step, List<T> stretches) {}

    /** How a subscription's attempts ended. */
    public static final class Attempts {
        private long delivered;
        private long failed;

        public long delivered() {
            return delivered;
        }

        public long failed() {
            return failed;
        }

        private void add(long moreDelivered, long moreFailed) {
            delivered += moreDelivered;
            failed += moreFailed;
        }
    }

    private record Minute(long at, Traffic traffic, Map<Long, Attempts> bySubscription) {
        Minute(long at) {
            this(at, new Traffic(), new HashMap<>());
        }

        Hour hour(long subscription, Attempts attempts) {
            return new Hour(at - at % HOUR, subscription, attempts.delivered, attempts.failed);
        }
    }

    private final RollupStore store;
    private final Clock clock;

    /** Held from taking a minute until it is stored, so that no reader misses it or counts it twice. */
    private final Object flushing = new Object();

    /** Oldest first. Only the last is added to. */
    private final List<Minute> unstored = new ArrayList<>();

    private @Nullable Minute current;

    public Rollups(Store store, Clock clock) {
        this.store = store.rollups();
        this.clock = clock;
    }

    @Override
    public synchronized void accepted(RoutedEvent event) {
        minute(event.event().createdAt()).traffic().countEvent();
    }

    @Override
    public synchronized void recorded(Event event, Outcome outcome) {
        Attempt attempt = outcome.attempt();
        if (attempt == null) {
            return;
        }
        boolean ok = attempt.exchange().ok();
        Minute minute = minute(outcome.at());
        minute.traffic().countAttempt(attempt.exchange());
        if (ok && outcome.claim().attemptCount() == 0) {
            minute.traffic().countLatency(outcome.at() - event.createdAt());
        }
        minute.bySubscription()
                .computeIfAbsent(outcome.claim().subscription(), subscription -> new Attempts())
                .add(ok ? 1 : 0, ok ? 0 : 1);
    }

    /** What is heard of a moment late is counted in the minute that has begun. */
    private Minute minute(long now) {
        if (current == null || now >= current.at() + MINUTE) {
            current = new Minute(now - now % MINUTE);
            unstored.add(current);
        }
        return current;
    }

    /** What cannot be stored stays for the next time. */
    public void flush() {
        synchronized (flushing) {
            for (Minute minute : seal()) {
                List<Hour> hours = minute.bySubscription().entrySet().stream()
                        .map(entry -> minute.hour(entry.getKey(), entry.getValue()))
                        .toList();
                store.add(minute.at(), minute.traffic(), hours, clock.millis() - KEEP);
                forgetOldest();
            }
        }
    }

    private synchronized List<Minute> seal() {
        current = null;
        return List.copyOf(unstored);
    }

    private synchronized void forgetOldest() {
        unstored.remove(0);
    }

    /** The last {@link #HOURS} hours of each, by {@link Subscription#seq()}. */
    public Map<Long, Series<Attempts>> of(List<Subscription> subscriptions) {
        long from = (clock.millis() / HOUR - HOURS + 1) * HOUR;
        List<Long> seqs = subscriptions.stream().map(Subscription::seq).toList();
        List<Long> starts =
                LongStream.range(0, HOURS).mapToObj(hour -> from + hour * HOUR).toList();
        List<Hour> hours = new ArrayList<>();
        synchronized (flushing) {
            hours.addAll(store.hours(starts, seqs));
            hours.addAll(unstoredHours(seqs));
        }
        Map<Long, Series<Attempts>> found = new HashMap<>();
        seqs.forEach(seq -> found.put(
                seq,
                new Series<>(
                        from, HOUR, Stream.generate(Attempts::new).limit(HOURS).toList())));
        for (Hour hour : hours) {
            int index = starts.indexOf(hour.at());
            if (index >= 0) {
                requireNonNull(found.get(hour.subscription()))
                        .stretches()
                        .get(index)
                        .add(hour.delivered(), hour.failed());
            }
        }
        return found;
    }

    private synchronized List<Hour> unstoredHours(List<Long> subscriptions) {
        List<Hour> hours = new ArrayList<>();
        for (Minute minute : unstored) {
            for (long subscription : subscriptions) {
                Attempts attempts = minute.bySubscription().get(subscription);
                if (attempts != null) {
                    hours.add(minute.hour(subscription, attempts));
                }
            }
        }
        return hours;
    }

    /** The whole service's last {@code count} stretches of so many minutes. */
    public Series<Traffic> service(Actor actor, int minutes, int count) {
        Access.requireOperator(actor);
        long step = minutes * MINUTE;
        long from = (clock.millis() / step - count + 1) * step;
        synchronized (flushing) {
            return withUnstored(new Series<>(from, step, store.traffic(from, step, count)));
        }
    }

    private synchronized Series<Traffic> withUnstored(Series<Traffic> series) {
        for (Minute minute : unstored) {
            long index = Math.floorDiv(minute.at() - series.from(), series.step());
            if (index >= 0 && index < series.stretches().size()) {
                series.stretches().get((int) index).add(minute.traffic());
            }
        }
        return series;
    }

    @Override
    public void close() {
        try {
            flush();
        } catch (Refusal unavailable) {
            // A stop does not wait for the database for the sake of a chart.
        }
    }
}
