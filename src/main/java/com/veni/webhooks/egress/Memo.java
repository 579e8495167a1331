package com.veni.webhooks.egress;

import io.vertx.core.Future;
import java.time.Clock;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.function.Function;

/** A bounded cache for one event loop. Callers share a load that is under way, and a failure is not kept. */
final class Memo<K, V> {
    record Timed<V>(V value, Duration life) {}

    private static final class Entry<V> {
        final Future<V> value;
        long expiresAt = Long.MAX_VALUE;

        Entry(Future<Timed<V>> load, Clock clock) {
            value = load.andThen(loaded -> expiresAt = loaded.failed()
                            ? Long.MIN_VALUE
                            : clock.millis() + loaded.result().life().toMillis())
                    .map(Timed::value);
        }
    }

    private final LinkedHashMap<K, Entry<V>> leastRecentFirst = new LinkedHashMap<>(16, 0.75f, true);
    private final Clock clock;
    private final int capacity;

    Memo(Clock clock, int capacity) {
        this.clock = clock;
        this.capacity = capacity;
    }

    Future<V> get(K key, Function<K, Future<Timed<V>>> load) {
        Entry<V> entry = leastRecentFirst.get(key);
        if (entry == null || clock.millis() >= entry.expiresAt) {
            entry = new Entry<>(Future.succeededFuture(key).compose(load), clock);
            leastRecentFirst.put(key, entry);
            if (leastRecentFirst.size() > capacity) {
                leastRecentFirst.remove(leastRecentFirst.keySet().iterator().next());
            }
        }
        return entry.value;
    }

    /** Forgets a value that proved bad, unless it has been replaced already. */
    void forget(K key, V bad) {
        Entry<V> entry = leastRecentFirst.get(key);
        if (entry != null && bad.equals(entry.value.result())) {
            leastRecentFirst.remove(key);
        }
    }
}
