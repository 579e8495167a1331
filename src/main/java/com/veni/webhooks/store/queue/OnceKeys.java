package com.veni.webhooks.store.queue;

import com.veni.webhooks.core.Json;
import com.veni.webhooks.core.event.Receipt;
import com.veni.webhooks.core.event.RoutedEvent;
import com.veni.webhooks.store.sql.Bulk;
import com.veni.webhooks.store.sql.Rows;
import com.veni.webhooks.store.sql.Tx;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The idempotency keys of one commit. If another node inserts one of them first, the insert fails, and the writer's
 * next try finds it.
 */
final class OnceKeys {
    private static final Bulk.Insert INSERT =
            new Bulk.Insert("once_keys", Bulk.columns("name text, fingerprint bytea, receipt text, expires_at int8"));

    private record Known(RoutedEvent.Once once, Receipt receipt) {}

    private final Tx tx;
    private final Map<String, Known> known = new HashMap<>();
    /** Sorted, so that nodes take their locks in the same order. */
    private final Map<String, Known> added = new TreeMap<>();

    OnceKeys(Tx tx, List<RoutedEvent> events) {
        this.tx = tx;
        Set<String> names = new HashSet<>();
        events.forEach(event -> event.once().forEach(once -> names.add(once.key())));
        if (!names.isEmpty()) {
            tx.handle()
                    .select(
                            "select * from once_keys where " + tx.dialect().among("name"),
                            tx.dialect().texts(names))
                    .map((row, context) -> new Known(
                            new RoutedEvent.Once(
                                    row.getString("name"), row.getBytes("fingerprint"), row.getLong("expires_at")),
                            Json.MAPPER.readValue(row.getString("receipt"), Receipt.class)))
                    .forEach(found -> known.put(found.once().key(), found));
        }
    }

    /** The events whose keys were first used for other events. */
    static final class Reused extends Exception {
        final transient List<Integer> indexes;

        Reused(List<Integer> indexes) {
            super(null, null, false, false);
            this.indexes = indexes;
        }
    }

    /** The answer to each event of a request: its own if it is new, else the first one's. Takes all keys or none. */
    List<Receipt> take(List<RoutedEvent> events) throws Reused {
        Map<String, Known> taken = new HashMap<>();
        List<Receipt> receipts = new ArrayList<>(events.size());
        List<Integer> reused = new ArrayList<>();
        for (RoutedEvent event : events) {
            Receipt first = null;
            List<RoutedEvent.Once> unused = new ArrayList<>();
            for (RoutedEvent.Once once : event.once()) {
                Known earlier = taken.getOrDefault(once.key(), added.getOrDefault(once.key(), known.get(once.key())));
                if (earlier == null
                        || earlier.once().expiresAt() <= event.event().createdAt()) {
                    unused.add(once);
                } else if (Arrays.equals(earlier.once().fingerprint(), once.fingerprint())) {
                    first = earlier.receipt();
                } else {
                    reused.add(receipts.size());
                }
            }
            Receipt receipt = first == null ? event.receipt() : first;
            unused.forEach(once -> taken.put(once.key(), new Known(once, receipt)));
            receipts.add(receipt);
        }
        if (!reused.isEmpty()) {
            throw new Reused(reused);
        }
        added.putAll(taken);
        return receipts;
    }

    void insert() {
        List<@Nullable Object[]> expired = new ArrayList<>();
        List<@Nullable Object[]> rows = new ArrayList<>();
        added.forEach((name, key) -> {
            Known old = known.get(name);
            if (old != null) {
                expired.add(Rows.row(name, old.once().expiresAt()));
            }
            rows.add(Rows.row(
                    name,
                    key.once().fingerprint(),
                    Json.MAPPER.writeValueAsString(key.receipt()),
                    key.once().expiresAt()));
        });
        Rows.batch(tx.handle(), "delete from once_keys where name = ? and expires_at = ?", expired);
        tx.insert(INSERT, rows);
    }
}
