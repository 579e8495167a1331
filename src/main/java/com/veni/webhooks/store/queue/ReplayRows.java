package com.veni.webhooks.store.queue;

import static java.util.Objects.requireNonNullElse;

import com.veni.webhooks.core.delivery.Replay;
import com.veni.webhooks.store.sql.Dialect;
import com.veni.webhooks.store.sql.Tx;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.Query;
import org.jdbi.v3.core.statement.StatementContext;

/** Replays, kept on disk so that one of any size is done in short transactions and survives a crash. */
public final class ReplayRows {
    private static final int BATCH = 500;
    private static final String MEANT = """
            (d.event <> 'webhook.ping' and (:event = '' or d.event = :event) and (d.exposure = 0 or not :skipExposed)
                and (d.exhausted_reason = 'subscription_disabled' or d.changed_at >= :exhaustedSince))
            """;

    private record Progress(Replay.Scope rest, long afterSeq) {}

    private record DeadLetter(long seq, long createdAt, boolean meant) {}

    private ReplayRows() {}

    public static long count(Handle handle, Dialect dialect, Replay.Scope scope) {
        return deadLetters(handle, dialect, "count(*)", "and " + MEANT, scope)
                .mapTo(long.class)
                .one();
    }

    public static void start(Tx tx, long seq, Replay.Scope scope, long total, long now) {
        tx.handle()
                .execute(
                        """
                insert into replays (seq, subscription, started_at, at_time, at_seq, to_time, event, exhausted_since,
                    skip_exposed, total, done, finished)
                values (?, ?, ?, ?, 0, ?, ?, ?, ?, ?, 0, false)
                """,
                        seq,
                        scope.subscription(),
                        now,
                        scope.from(),
                        scope.to(),
                        scope.event(),
                        scope.exhaustedSince(),
                        scope.skipExposed(),
                        total);
        advance(tx, seq, now);
    }

    /** Does the next batch, and says whether more is left. */
    public static boolean advance(Tx tx, long seq, long now) {
        Progress progress = tx.handle()
                .select(
                        "select * from replays where seq = ? and not finished"
                                + tx.dialect().lock("update"),
                        seq)
                .map((row, context) -> new Progress(
                        new Replay.Scope(
                                row.getLong("subscription"),
                                row.getLong("at_time"),
                                row.getLong("to_time"),
                                row.getString("event"),
                                row.getLong("exhausted_since"),
                                row.getBoolean("skip_exposed")),
                        row.getLong("at_seq")))
                .findOne()
                .orElse(null);
        if (progress == null) {
            return false;
        }
        // The window is cut before the filter, so that a rare match cannot make the transaction long.
        String window = "and (d.created_at, d.seq) > (:from, :seq) order by d.created_at, d.seq limit " + BATCH;
        List<DeadLetter> found = deadLetters(
                        tx.handle(), tx.dialect(), "d.seq, d.created_at, " + MEANT, window, progress.rest())
                .bind("seq", progress.afterSeq())
                .map((row, context) -> new DeadLetter(row.getLong(1), row.getLong(2), row.getBoolean(3)))
                .list();
        int requeued = Requeue.deadLetters(
                tx.handle(),
                found.stream().filter(DeadLetter::meant).map(DeadLetter::seq).toList(),
                now);
        boolean more = found.size() == BATCH;
        DeadLetter last = more ? found.get(BATCH - 1) : new DeadLetter(0, 0, false);
        tx.handle()
                .execute(
                        "update replays set at_time = ?, at_seq = ?, done = done + ?, finished = ? where seq = ?",
                        last.createdAt(),
                        last.seq(),
                        requeued,
                        !more,
                        seq);
        return more;
    }

    private static Query deadLetters(Handle handle, Dialect dialect, String columns, String rest, Replay.Scope scope) {
        return handle.createQuery("select " + columns + " from deliveries d" + dialect.using("deliveries_troubled")
                        + " where d.subscription = :subscription and d.status in ('pending', 'failed', 'exhausted')"
                        + " and d.status = 'exhausted' and d.created_at between :from and :to " + rest)
                .bind("subscription", scope.subscription())
                .bind("from", scope.from())
                .bind("to", scope.to())
                .bind("event", requireNonNullElse(scope.event(), ""))
                .bind("exhaustedSince", scope.exhaustedSince())
                .bind("skipExposed", scope.skipExposed());
    }

    public static List<Replay> open(Handle handle) {
        return handle.select("select * from replays where not finished order by seq")
                .map(ReplayRows::replay)
                .list();
    }

    public static Optional<Replay> latest(Handle handle, long subscription) {
        return handle.select("select * from replays where subscription = ? order by seq desc limit 1", subscription)
                .map(ReplayRows::replay)
                .findOne();
    }

    private static Replay replay(ResultSet row, StatementContext context) throws SQLException {
        return new Replay(
                row.getLong("seq"),
                row.getLong("subscription"),
                row.getLong("started_at"),
                row.getLong("total"),
                row.getLong("done"),
                row.getBoolean("finished"));
    }
}
