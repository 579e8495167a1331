package com.veni.webhooks.store;

import static java.util.Objects.requireNonNull;

import com.veni.webhooks.core.Futures;
import com.veni.webhooks.core.registry.Health;
import com.veni.webhooks.core.registry.Subscription;
import com.veni.webhooks.store.sql.Database;
import com.veni.webhooks.store.sql.Dialect;
import com.veni.webhooks.store.sql.Rows;
import com.veni.webhooks.store.sql.Writer;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Reads subscriptions' health, and counts their recovery pings. */
public final class HealthStore {
    private final Database database;
    private final Writer writer;

    HealthStore(Database database, Writer writer) {
        this.database = database;
        this.writer = writer;
    }

    /** By {@link Subscription#seq()}. */
    public Map<Long, Health> of(Collection<Subscription> subscriptions) {
        Dialect dialect = database.dialect();
        return database.read(handle -> handle.select(
                        "select * from health where " + dialect.among("subscription"),
                        dialect.numbers(
                                subscriptions.stream().map(Subscription::seq).toList()))
                .map((row, context) -> Map.entry(
                        row.getLong("subscription"),
                        new Health(
                                row.getInt("failures"),
                                Rows.nullableLong(row, "failing_since"),
                                row.getObject("last_ok") == null ? null : Boolean.valueOf(row.getBoolean("last_ok")),
                                Rows.nullableLong(row, "last_at"),
                                row.getInt("probes"),
                                Rows.nullableLong(row, "probed_at"))))
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue)));
    }

    public Health of(Subscription subscription) {
        return requireNonNull(of(List.of(subscription)).get(subscription.seq()));
    }

    /** The subscriptions whose last attempt failed, deleted ones included. */
    public Set<Long> failing() {
        return database.read(handle -> handle.select("select subscription from health where not last_ok")
                .mapTo(long.class)
                .set());
    }

    public void countProbes(List<Subscription> subscriptions, long now) {
        Futures.await(writer.alone(tx -> Rows.batch(
                tx.handle(),
                "update health set probes = probes + 1, probed_at = ? where subscription = ?",
                subscriptions.stream()
                        .map(subscription -> Rows.row(now, subscription.seq()))
                        .toList())));
    }
}
