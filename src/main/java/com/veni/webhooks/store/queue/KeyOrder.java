package com.veni.webhooks.store.queue;

import static java.util.Objects.requireNonNull;

import com.veni.webhooks.core.delivery.Outcome;
import com.veni.webhooks.core.event.RoutedEvent;
import com.veni.webhooks.store.sql.Bulk;
import com.veni.webhooks.store.sql.Dialect;
import com.veni.webhooks.store.sql.Rows;
import com.veni.webhooks.store.sql.Tx;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Keeps the deliveries of an ordering key in line: none starts while one is in flight or an earlier one waits. */
final class KeyOrder {
    private static final List<Bulk.Column> KEY = Bulk.columns("subscription int8, ordering_key text");
    private static final Bulk.Update UNPARK = new Bulk.Update(
            "deliveries", "due_at = r.at", "d.due_at + 0 = " + Due.PARKED, Bulk.columns("seq int8, at int8"));

    private record Key(long subscription, String name) {
        @Nullable
        Object[] row() {
            return Rows.row(subscription, name);
        }

        static Key of(ResultSet row) throws SQLException {
            return new Key(row.getLong(1), row.getString(2));
        }
    }

    private final Set<Key> taken;

    /** Finds which of the coming events' keys have an unfinished delivery, or may get one from a replay. */
    KeyOrder(Tx tx, List<RoutedEvent> coming) {
        List<@Nullable Object[]> keys = new ArrayList<>();
        for (RoutedEvent event : coming) {
            for (RoutedEvent.Route route : event.routes()) {
                String name = event.orderingKey(route);
                if (name != null) {
                    keys.add(new Key(route.subscription().seq(), name).row());
                }
            }
        }
        taken = new HashSet<>(keys.isEmpty() ? List.of() : tx.select(unfinished(tx.dialect()), keys, Key::of));
    }

    private static Bulk.Select unfinished(Dialect dialect) {
        return new Bulk.Select(
                "select r.subscription, r.ordering_key where coalesce(" + firstWaiting(dialect, "r") + ", "
                        + inFlight(dialect, "r") + ", (select seq from replays" + dialect.using("replays_open")
                        + " where not finished and subscription + 0 = r.subscription limit 1)) is not null",
                KEY);
    }

    /** Puts a new delivery in its key's line, and says whether it is the first there. True if it has no key. */
    boolean join(RoutedEvent event, RoutedEvent.Route route) {
        String name = event.orderingKey(route);
        return name == null || taken.add(new Key(route.subscription().seq(), name));
    }

    /** A condition on the waiting delivery {@code d}: it must not start yet. */
    static String blocked(Dialect dialect) {
        return "case when d.ordering_key is null then false else " + firstWaiting(dialect, "d") + " < d.seq or "
                + inFlight(dialect, "d") + " is not null end";
    }

    /**
     * Makes the next in line due, and returns the deliveries that had one behind them. After a failure too: an earlier
     * delivery may have been resent, and parked, while this one was in flight.
     */
    static Set<Long> unpark(Tx tx, List<Outcome> outcomes) {
        Map<Key, Outcome> ended = new HashMap<>();
        for (Outcome outcome : outcomes) {
            String name = outcome.claim().orderingKey();
            if (name != null) {
                ended.put(new Key(outcome.claim().subscription(), name), outcome);
            }
        }
        if (ended.isEmpty()) {
            return Set.of();
        }
        record Turn(long seq, Outcome after) {}
        List<Turn> turns = tx.select(
                new Bulk.Select(
                        "select * from (select r.subscription, r.ordering_key, " + firstWaiting(tx.dialect(), "r")
                                + " as seq limit 1) head where seq is not null",
                        KEY),
                ended.keySet().stream().map(Key::row).toList(),
                row -> new Turn(row.getLong(3), requireNonNull(ended.get(Key.of(row)))));
        BitSet changed = tx.update(
                UNPARK,
                turns.stream()
                        .map(turn -> Rows.row(turn.seq(), turn.after().at()))
                        .toList());
        return changed.stream()
                .mapToObj(i -> turns.get(i).after().claim().seq())
                .collect(Collectors.toSet());
    }

    private static String firstWaiting(Dialect dialect, String of) {
        return sameKey(dialect, "deliveries_keyed_waiting", of) + "o.due_at is not null order by o.seq limit 1)";
    }

    private static String inFlight(Dialect dialect, String of) {
        return sameKey(dialect, "deliveries_keyed_in_flight", of) + "o.node is not null limit 1)";
    }

    private static String sameKey(Dialect dialect, String index, String of) {
        return "(select o.seq from deliveries o" + dialect.using(index) + " where o.subscription = " + of
                + ".subscription and o.ordering_key = " + of + ".ordering_key and ";
    }
}
