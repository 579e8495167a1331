package com.veni.webhooks.store;

import com.google.common.collect.Iterables;
import com.veni.webhooks.store.sql.Database;
import com.veni.webhooks.store.sql.Postgres;
import com.zaxxer.hikari.HikariDataSource;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.JdbiException;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.PGNotification;

/** Leases on the database's clock. They use connections of their own, so that a busy pool cannot cost a node its lease. */
final class PostgresLeases implements Leases {
    private static final String CHANNEL = "veni_work";
    /** A notification holds 8,000 bytes. */
    private static final int SIGNALS_PER_NOTIFY = 350;

    private static final int STALLED_SECONDS = 5;
    private static final String TERM_END = "clock_timestamp() + interval '" + TERM.toSeconds() + " seconds'";
    private static final String IN_MASK = "(? >> number) & 1 = 1";

    private final Database database;
    private final HikariDataSource pool;
    private final Jdbi jdbi;
    private @Nullable Handle listening;

    PostgresLeases(Database database) {
        this.database = database;
        pool = database.pool("leases", 2);
        jdbi = Database.jdbi(pool);
    }

    private <T> T run(Function<Handle, T> work) {
        return database.on(jdbi, work);
    }

    @Override
    public boolean shared() {
        return true;
    }

    @Override
    public void join(long node, String name, long now) {
        run(handle -> handle.execute("insert into nodes values (?, ?, ?, " + TERM_END + ", false)", node, name, now));
    }

    @Override
    public Renewal renew(long node, boolean leaving) {
        return run(handle -> {
            // A stalled node holds, among others, the lock that keeps its lease from being ended.
            handle.execute(Postgres.END_STALLED, Postgres.POOLED_NAME, STALLED_SECONDS);
            long before = Leases.steadyMillis();
            long databaseNow = handle.select("select (extract(epoch from clock_timestamp()) * 1000)::bigint")
                    .mapTo(long.class)
                    .one();
            long after = Leases.steadyMillis();
            int renewed = handle.execute(
                    "update nodes set lease_until = " + TERM_END + ", leaving = ? where id = ?", leaving, node);
            return new Renewal(renewed == 1, databaseNow - (before + after) / 2, after - before);
        });
    }

    @Override
    public void endExpired() {
        // A node whose transaction is still open keeps its lease until that ends.
        run(
                handle -> handle.execute(
                        "delete from nodes where id in (select id from nodes where lease_until < clock_timestamp() for update skip locked)"));
    }

    @Override
    public List<Member> members() {
        return run(handle -> handle.select("""
                        select n.id, n.name, n.started_at, n.leaving, coalesce(bit_or(1::bigint << p.number), 0)
                        from nodes n left join partitions p on p.node = n.id
                        group by n.id order by n.started_at, n.id
                        """)
                .map((row, context) ->
                        new Member(row.getLong(1), row.getString(2), row.getLong(3), row.getBoolean(4), row.getLong(5)))
                .list());
    }

    @Override
    public void acquire(long node, long partitions) {
        run(handle -> handle.execute(
                "update partitions set node = ? where number in (select number from partitions where node is null and "
                        + IN_MASK + " for update skip locked)",
                node,
                partitions));
    }

    @Override
    public void release(long node, long partitions) {
        run(handle ->
                handle.execute("update partitions set node = null where node = ? and " + IN_MASK, node, partitions));
    }

    @Override
    public void leave(long node) {
        run(handle -> handle.execute("delete from nodes where id = ?", node));
    }

    @Override
    public void signal(Collection<Long> subscriptions) {
        // Outside the writer's transaction: a notifying commit takes a lock that all of them share.
        for (List<Long> part : Iterables.partition(subscriptions, SIGNALS_PER_NOTIFY)) {
            database.read(handle -> handle.select(
                            "select pg_notify(?, ?), set_config('synchronous_commit', 'off', true)",
                            CHANNEL,
                            part.stream().map(String::valueOf).collect(Collectors.joining(",")))
                    .mapTo(String.class)
                    .list());
        }
    }

    @Override
    public List<Long> signals() {
        try {
            Handle handle = listening == null ? jdbi.open() : listening;
            if (listening == null) {
                listening = handle;
                handle.execute("listen " + CHANNEL);
            }
            PGNotification[] heard =
                    handle.getConnection().unwrap(PGConnection.class).getNotifications(250);
            if (heard.length == 0) {
                // Waiting alone would never notice a connection that has gone silent.
                handle.execute("select");
            }
            return Stream.of(heard)
                    .flatMap(signal -> Stream.of(signal.getParameter().split(",")))
                    .map(Long::valueOf)
                    .toList();
        } catch (SQLException | JdbiException e) {
            stopListening();
            throw Database.unavailable();
        }
    }

    private void stopListening() {
        Handle handle = listening;
        listening = null;
        if (handle != null) {
            pool.evictConnection(handle.getConnection());
        }
    }

    @Override
    public void close() {
        pool.close();
    }
}
