package com.veni.webhooks.source;

import com.veni.webhooks.core.Refusal;
import com.veni.webhooks.core.source.Progress;
import com.veni.webhooks.core.source.SourceKind;
import com.veni.webhooks.service.Sources;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** Turns the rows of the publisher's outbox table into events, and deletes them. */
public final class Outbox implements Pump.Reader {
    public static final String SCHEMA = """
            -- Needs PostgreSQL 13 or later. Publish inside your own transaction with:
            --   insert into veni_outbox (message) values ('{"event":"order.created","restaurant_id":"42","data":{}}');
            -- The role in VENI_OUTBOX_URL needs select and delete on this table.
            create table if not exists veni_outbox (
                id bigint generated always as identity primary key,
                token uuid not null default gen_random_uuid(),
                created_at timestamptz not null default clock_timestamp(),
                -- Text, so that data arrives byte for byte and a malformed message cannot fail your transaction.
                message text not null
            ) with (
                -- Rows live for moments. Shrinking the file would lock out inserts.
                autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 5000, vacuum_truncate = false
            );
            """;

    /** Tells our connections from the publisher's own. */
    public static final String APPLICATION_NAME = "veni outbox";

    private static final String NO_SUCH_TABLE = "42P01";
    /** Polling, since a trigger with NOTIFY would make the publisher's commits wait for each other. */
    private static final Duration IDLE = Duration.ofMillis(50);
    /** Lets a trickle of rows gather, so that each does not cost the publisher's database a commit. */
    private static final Duration GATHER = Duration.ofMillis(5);

    private final DataSource database;
    private final Sources sources;
    private final Sources.Monitor monitor;
    private final Clock clock;
    private final EverySecond lagCheck = new EverySecond();
    private final EverySecond stallCheck = new EverySecond();
    private @Nullable OutboxTable table;
    private @Nullable OutboxRounds rounds;

    private Outbox(DataSource database, Sources sources, Sources.Monitor monitor, Clock clock) {
        this.database = database;
        this.sources = sources;
        this.monitor = monitor;
        this.clock = clock;
    }

    public static Pump start(DataSource database, Sources sources, Clock clock) {
        return new Pump(SourceKind.OUTBOX, sources, monitor -> new Outbox(database, sources, monitor, clock));
    }

    @Override
    public Duration runOnce() throws SQLException {
        try {
            if (table == null || rounds == null) {
                table = new OutboxTable(database.getConnection());
                rounds = new OutboxRounds(table, sources);
            }
            Duration pause = read(table, rounds);
            monitor.up();
            return pause;
        } catch (Refusal | Progress.Overtaken ours) {
            throw ours;
        } catch (SQLException | RuntimeException | Error failure) {
            close();
            if (failure instanceof SQLException e && NO_SUCH_TABLE.equals(e.getSQLState())) {
                throw new Pump.Down("There is no veni_outbox table. Create it with the SQL of 'veni outbox-schema'.");
            }
            throw failure;
        }
    }

    private Duration read(OutboxTable table, OutboxRounds rounds) throws SQLException {
        if (table.isEmpty()) {
            monitor.lag(0, null);
            return IDLE;
        }
        // The lock only spares other nodes the work. The bookmark is what keeps them from storing a row twice.
        boolean locked = table.beginAndLock();
        if (lagCheck.due()) {
            OutboxTable.Lag lag = table.lag();
            monitor.lag(lag.rows(), lag.rows() == 0 ? null : clock.millis() - lag.oldestMillis());
        }
        try {
            Duration pause = locked ? take(rounds) : standBy(table);
            table.commit();
            return pause;
        } catch (Refusal | Progress.Overtaken ours) {
            table.commit();
            throw ours;
        }
    }

    private static Duration take(OutboxRounds rounds) throws SQLException {
        return rounds.take() ? Duration.ZERO : GATHER;
    }

    private Duration standBy(OutboxTable table) throws SQLException {
        if (stallCheck.due()) {
            table.endStalledReaders();
        }
        return IDLE;
    }

    @Override
    public void close() {
        if (table != null) {
            table.close();
            table = null;
            rounds = null;
        }
    }
}
