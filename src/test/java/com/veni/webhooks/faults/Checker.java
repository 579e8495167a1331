package com.veni.webhooks.faults;

import static java.util.stream.Collectors.groupingBy;

import com.google.common.collect.Comparators;
import com.veni.webhooks.faults.Endpoint.Kind;
import com.veni.webhooks.faults.Evidence.Accepted;
import com.veni.webhooks.faults.Evidence.Arrival;
import com.veni.webhooks.faults.Evidence.Entry;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collector;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Holds the three accounts of a round against each other. */
final class Checker {
    private static final Set<String> UNFINISHED = Set.of("pending", "delivering", "failed");

    enum Breach {
        LOST("Lost"),
        STUCK("Stuck"),
        SECOND_ID("Under a second id"),
        REPEATED_ON_NONE("Repeated on `none`"),
        OUT_OF_ORDER("Out of order"),
        HEALTHY_DISABLED("Subscriptions disabled"),
        WRONG_HISTORY("Wrong in the history"),
        UNSOUND("Wrong body, signature or timestamp"),
        NEVER_PUBLISHED("Never published");

        final String label;

        Breach(String label) {
            this.label = label;
        }
    }

    /**
     * @param breaches the cases of each kind that occurred
     * @param repeats requests for a delivery that its receiver had taken already
     * @param unknown deliveries on {@code none} that ended as {@code outcome_unknown}
     * @param unknownUnsent those of them that never arrived
     * @param longestWaits from acceptance to the first arrival
     */
    record Verdict(
            Map<Breach, List<String>> breaches,
            long deliveries,
            long repeats,
            long unknown,
            long unknownUnsent,
            Map<Kind, Duration> longestWaits) {}

    private record Delivery(int event, Endpoint endpoint) {}

    private record Line(Endpoint endpoint, String key) {}

    private final Map<Breach, List<String>> breaches = new EnumMap<>(Breach.class);
    private final Map<Line, Long> lineFreeAt = new HashMap<>();
    private final Map<Kind, Duration> longestWaits = new EnumMap<>(Kind.class);
    private long deliveries;
    private long repeats;
    private long unknown;
    private long unknownUnsent;

    private Checker() {}

    static Verdict check(Evidence evidence) {
        return new Checker().match(evidence);
    }

    private Verdict match(Evidence evidence) {
        var arrivals = evidence.arrivals().stream()
                .collect(groupingBy(it -> new Delivery(it.event(), it.endpoint()), HashMap::new, toSmallList()));
        var history = evidence.history().stream()
                .collect(groupingBy(it -> new Delivery(it.event(), it.endpoint()), HashMap::new, toSmallList()));
        var inOrder = evidence.accepted().stream()
                .sorted(Comparator.comparingInt(accepted -> accepted.event().number()))
                .toList();
        for (Accepted accepted : inOrder) {
            for (Endpoint endpoint : accepted.event().restaurant().endpoints()) {
                var delivery = new Delivery(accepted.event().number(), endpoint);
                new Case(accepted, endpoint, take(arrivals, delivery), take(history, delivery)).judge();
            }
        }
        Stream.concat(arrivals.keySet().stream(), history.keySet().stream())
                .distinct()
                .forEach(stray -> note(Breach.NEVER_PUBLISHED, stray));
        evidence.disabled().forEach(endpoint -> note(Breach.HEALTHY_DISABLED, endpoint));
        return new Verdict(breaches, deliveries, repeats, unknown, unknownUnsent, longestWaits);
    }

    /** There are millions of these lists, and nearly all have one element. */
    private static <T> Collector<T, ?, List<T>> toSmallList() {
        return Collectors.toCollection(() -> new ArrayList<>(1));
    }

    private static <T> List<T> take(Map<Delivery, List<T>> from, Delivery delivery) {
        List<T> found = from.remove(delivery);
        return found == null ? List.of() : found;
    }

    private void note(Breach breach, Object what) {
        breaches.computeIfAbsent(breach, first -> new ArrayList<>()).add(what.toString());
    }

    /** All that is known of one event at one endpoint. */
    private final class Case {
        private final Accepted accepted;
        private final Endpoint endpoint;
        private final List<Arrival> arrivals;
        private final List<Entry> entries;
        private final long taken;

        Case(Accepted accepted, Endpoint endpoint, List<Arrival> arrivals, List<Entry> entries) {
            this.accepted = accepted;
            this.endpoint = endpoint;
            this.arrivals = arrivals;
            this.entries = entries;
            this.taken = arrivals.stream().filter(Arrival::taken).count();
        }

        void judge() {
            deliveries++;
            repeats += Math.max(0, taken - 1);
            require(arrivals.stream().allMatch(Arrival::sound), Breach.UNSOUND);
            require(endpoint.kind() != Kind.AT_MOST_ONCE || arrivals.size() <= 1, Breach.REPEATED_ON_NONE);
            require(hasOneId(), Breach.SECOND_ID);
            if (entries.isEmpty()) {
                require(false, taken == 0 ? Breach.LOST : Breach.WRONG_HISTORY);
            } else {
                judgeEnd(entries.get(0));
            }
            arrivals.stream().mapToLong(Arrival::atNanos).min().ifPresent(this::judgeFirstArrival);
        }

        private boolean hasOneId() {
            var ids = Stream.concat(
                            arrivals.stream().map(Arrival::id), entries.stream().map(Entry::id))
                    .distinct()
                    .toList();
            return ids.size() <= 1
                    && entries.size() <= 1
                    && (accepted.deliveries().isEmpty() || accepted.deliveries().containsAll(ids));
        }

        private void judgeEnd(Entry entry) {
            if (UNFINISHED.contains(entry.state())) {
                require(false, Breach.STUCK);
            } else if (endpoint.kind() == Kind.AT_MOST_ONCE && entry.state().equals("outcome_unknown")) {
                unknown++;
                unknownUnsent += arrivals.isEmpty() ? 1 : 0;
            } else if (endpoint.kind() == Kind.DEAD) {
                require(!arrivals.isEmpty(), Breach.LOST);
                require(entry.state().equals("attempts_used"), Breach.WRONG_HISTORY);
            } else {
                require(taken > 0, Breach.LOST);
                require(taken == 0 || entry.state().equals("delivered"), Breach.WRONG_HISTORY);
            }
            // Every request is on record, also one that was cut off.
            int attempts = entries.stream().mapToInt(Entry::attempts).sum();
            require(UNFINISHED.contains(entry.state()) || arrivals.size() <= attempts, Breach.WRONG_HISTORY);
        }

        /** In order means: not begun until the receiver has answered each earlier event of the key with a 2xx. */
        private void judgeFirstArrival(long at) {
            longestWaits.merge(endpoint.kind(), Duration.ofNanos(at - accepted.atNanos()), Comparators::max);
            if (endpoint.kind().ordered()) {
                var line = new Line(endpoint, accepted.event().key());
                require(at >= lineFreeAt.getOrDefault(line, at), Breach.OUT_OF_ORDER);
                arrivals.stream()
                        .filter(Arrival::taken)
                        .mapToLong(Arrival::answeredNanos)
                        .min()
                        .ifPresent(answered -> lineFreeAt.merge(line, answered, Math::max));
            }
        }

        private void require(boolean holds, Breach breach) {
            if (!holds) {
                note(breach, accepted + " at " + endpoint + ": " + arrivals + " " + entries);
            }
        }
    }
}
