package com.veni.webhooks.source;

import com.veni.webhooks.store.sql.Postgres;
import com.veni.webhooks.store.sql.Rows;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** The statements on the publisher's {@code veni_outbox} table. None leaves any state in the session. */
final class OutboxTable {
    private static final int COUNTED_ROWS = 1000;
    /** As the statement_timeout below, so that a batch that is only slow to arrive is left alone. */
    private static final int STALLED_SECONDS = 10;

    // A node that freezes or vanishes loses the lock within seconds. The table is emptied as fast as it fills, so its
    // statistics always favour a scan. A delete that a crash could undo would bring back rows that are already events.
    private static final String LOCK = """
            set transaction isolation level read committed;
            select pg_try_advisory_xact_lock('veni_outbox'::regclass::oid::int, 0),
                set_config('idle_in_transaction_session_timeout', '5s', true),
                set_config('tcp_user_timeout', '5s', true),
                set_config('statement_timeout', '10s', true),
                set_config('enable_seqscan', 'off', true),
                set_config('jit', 'off', true),
                set_config('synchronous_commit', replace(current_setting('synchronous_commit'), 'off', 'on'), true)
            """;

    // Counting a long backlog would slow its draining, so the rest is told from the ids.
    private static final String LAG = """
            select count(*) + (select max(id) from veni_outbox) - max(id),
                (extract(epoch from clock_timestamp() - min(created_at)) * 1000)::bigint
            from (select id, created_at from veni_outbox order by id limit %d) counted
            """.formatted(COUNTED_ROWS);

    record Lag(long rows, long oldestMillis) {}

    private final Connection connection;

    OutboxTable(Connection connection) {
        this.connection = connection;
    }

    boolean isEmpty() throws SQLException {
        try (PreparedStatement query = connection.prepareStatement("select from veni_outbox order by id limit 1")) {
            // Behind a lock on the table, the server would go on waiting long after we had hung up and connected again.
            query.setQueryTimeout(STALLED_SECONDS);
            try (ResultSet row = query.executeQuery()) {
                return !row.next();
            }
        }
    }

    Lag lag() throws SQLException {
        try (PreparedStatement query = connection.prepareStatement(LAG);
                ResultSet row = query.executeQuery()) {
            row.next();
            return new Lag(row.getLong(1), row.getLong(2));
        }
    }

    /** Begins a transaction, and says whether it is the only one that reads the table. */
    boolean beginAndLock() throws SQLException {
        connection.setAutoCommit(false);
        try (PreparedStatement query = connection.prepareStatement(LOCK)) {
            query.execute();
            query.getMoreResults();
            try (ResultSet row = query.getResultSet()) {
                return row.next() && row.getBoolean(1);
            }
        }
    }

    /** Frees the lock if its holder has gone silent in mid-statement. */
    void endStalledReaders() throws SQLException {
        try (PreparedStatement end = connection.prepareStatement(Postgres.END_STALLED)) {
            end.setString(1, Outbox.APPLICATION_NAME);
            end.setInt(2, STALLED_SECONDS);
            end.execute();
        }
    }

    void commit() throws SQLException {
        connection.setAutoCommit(true);
    }

    OutboxCursor oldest() throws SQLException {
        return new OutboxCursor(connection);
    }

    /** Those of the rows that are still there. */
    List<RowId> present(List<RowId> keys) throws SQLException {
        // With "=" in place of "between", a plan made while the table was empty could walk all of it.
        try (PreparedStatement query = connection.prepareStatement("""
                select stored.id, stored.token from veni_outbox stored, unnest(?::bigint[], ?::uuid[]) taken (id, token)
                where stored.id between taken.id and taken.id and stored.token = taken.token
                """)) {
            query.setObject(1, keys.stream().mapToLong(RowId::id).toArray());
            query.setObject(2, keys.stream().map(key -> key.token().toString()).toArray(String[]::new));
            return Rows.read(query, RowId::of);
        }
    }

    /**
     * Deletes rows that this transaction has read, and says how many went. The table cannot have been swapped since, so
     * runs of ids name them, which is far cheaper than a look-up for each.
     */
    int delete(List<RowId> keys) throws SQLException {
        if (keys.isEmpty()) {
            return 0;
        }
        List<Long> firsts = new ArrayList<>();
        List<Long> lasts = new ArrayList<>();
        for (int i = 0; i < keys.size(); i++) {
            long id = keys.get(i).id();
            if (i == 0 || keys.get(i - 1).id() != id - 1) {
                firsts.add(id);
            }
            if (i == keys.size() - 1 || keys.get(i + 1).id() != id + 1) {
                lasts.add(id);
            }
        }
        try (PreparedStatement delete = connection.prepareStatement("""
                delete from veni_outbox using unnest(?::bigint[], ?::bigint[]) run (first, last)
                where id between run.first and run.last
                """)) {
            delete.setObject(1, firsts.toArray(Long[]::new));
            delete.setObject(2, lasts.toArray(Long[]::new));
            return delete.executeUpdate();
        }
    }

    void close() {
        try {
            connection.close();
        } catch (SQLException alreadyBroken) {
            // The server rolls back whatever was open.
        }
    }
}
