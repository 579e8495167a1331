package com.veni.webhooks.store;

import com.veni.webhooks.core.Futures;
import com.veni.webhooks.core.delivery.Traffic;
import com.veni.webhooks.store.sql.Database;
import com.veni.webhooks.store.sql.Dialect;
import com.veni.webhooks.store.sql.Rows;
import com.veni.webhooks.store.sql.Writer;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The counts behind the charts: the service's by the minute, and each subscription's by the hour. */
public final class RollupStore {
    /** One subscription's attempts in the hour that begins at {@code at}. */
    public record Hour(long at, long subscription, long delivered, long failed) {}

    private static final String ADD_MINUTE = """
            insert into service_minutes (at, measure, amount) values (?, ?, ?)
            on conflict (at, measure) do update set amount = service_minutes.amount + excluded.amount
            """;
    private static final String ADD_HOUR = """
            insert into subscription_hours (at, subscription, delivered, failed) values (?, ?, ?, ?)
            on conflict (at, subscription) do update set delivered = subscription_hours.delivered + excluded.delivered,
                failed = subscription_hours.failed + excluded.failed
            """;

    private final Database database;
    private final Writer writer;

    RollupStore(Database database, Writer writer) {
        this.database = database;
        this.writer = writer;
    }

    /** Adds one minute's counts, and forgets those from before {@code keepFrom}. */
    public void add(long minute, Traffic traffic, List<Hour> hours, long keepFrom) {
        // Every node takes its row locks in the order of the keys, so none waits in a circle.
        List<@Nullable Object[]> measures = IntStream.range(0, Traffic.MEASURES)
                .filter(measure -> traffic.amount(measure) > 0)
                .mapToObj(measure -> Rows.row(minute, measure, traffic.amount(measure)))
                .toList();
        List<@Nullable Object[]> subscriptions = hours.stream()
                .sorted(Comparator.comparingLong(Hour::subscription))
                .map(hour -> Rows.row(hour.at(), hour.subscription(), hour.delivered(), hour.failed()))
                .toList();
        Futures.await(writer.alone(tx -> {
            tx.handle().execute("delete from service_minutes where at < ?", keepFrom);
            tx.handle().execute("delete from subscription_hours where at < ?", keepFrom);
            Rows.batch(tx.handle(), ADD_MINUTE, measures);
            return Rows.batch(tx.handle(), ADD_HOUR, subscriptions);
        }));
    }

    public List<Hour> hours(List<Long> starts, List<Long> subscriptions) {
        Dialect dialect = database.dialect();
        return database.read(handle -> handle.select(
                        "select at, subscription, delivered, failed from subscription_hours where "
                                + dialect.among("at") + " and " + dialect.among("subscription"),
                        dialect.numbers(starts),
                        dialect.numbers(subscriptions))
                .map((row, context) -> new Hour(row.getLong(1), row.getLong(2), row.getLong(3), row.getLong(4)))
                .list());
    }

    /** Consecutive stretches of {@code step} milliseconds each. */
    public List<Traffic> traffic(long from, long step, int count) {
        List<Traffic> stretches = Stream.generate(Traffic::new).limit(count).toList();
        String query =
                "select (at - ?) / ?, measure, sum(amount) from service_minutes where at >= ? and at < ? group by 1, 2";
        return database.read(handle -> handle.select(query, from, step, from, from + step * count)
                .reduceResultSet(stretches, (found, row, context) -> {
                    found.get(row.getInt(1)).add(row.getInt(2), row.getLong(3));
                    return found;
                }));
    }
}
