package com.veni.webhooks.store;

import com.veni.webhooks.core.Futures;
import com.veni.webhooks.core.Texts;
import com.veni.webhooks.core.delivery.Status;
import com.veni.webhooks.store.sql.Database;
import com.veni.webhooks.store.sql.Dialect;
import com.veni.webhooks.store.sql.Writer;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import org.jdbi.v3.core.Handle;

/** Deletes what has expired, in batches that are found on a reader, so that the writer is held only briefly. */
public final class Retention {
    private static final int BATCH = 1000;

    private record Old(long seq, long createdAt, long changedAt) {}

    private final Database database;
    private final Writer writer;
    private final Dialect dialect;

    Retention(Database database, Writer writer) {
        this.database = database;
        this.writer = writer;
        this.dialect = database.dialect();
    }

    /** Deletes the deliveries that got this status by {@code cutoff}, with their attempts and their emptied events. */
    public long deliveries(Status status, long cutoff, BooleanSupplier goOn) {
        // None got its status before it was made, so the index by creation bounds the search.
        String sql = "select seq, created_at, changed_at from deliveries d" + dialect.using("deliveries_by_status")
                + " where status = ? and created_at between ? and ? and (created_at, seq) > (?, ?) order by created_at, seq limit "
                + BATCH;
        long deleted = 0;
        Old last = new Old(0, 0, 0);
        while (goOn.getAsBoolean()) {
            Old after = last;
            List<Old> found = database.read(handle -> handle.select(
                            sql, Texts.of(status), after.createdAt(), cutoff, after.createdAt(), after.seq())
                    .map((row, context) -> new Old(row.getLong(1), row.getLong(2), row.getLong(3)))
                    .list());
            List<Long> expired = found.stream()
                    .filter(old -> old.changedAt() <= cutoff)
                    .map(Old::seq)
                    .toList();
            if (!expired.isEmpty()) {
                deleted += Futures.await(writer.alone(tx -> delete(tx.handle(), expired, cutoff)));
            }
            if (found.size() < BATCH) {
                break;
            }
            last = found.get(BATCH - 1);
        }
        return deleted;
    }

    private int delete(Handle handle, List<Long> seqs, long cutoff) {
        // Two nodes that each deleted one of an event's last two deliveries would both leave the event.
        handle.execute("update chores set ran_at = ? where name = 'prune'", cutoff);
        // One that was resent since it was found has changed, and stays.
        Map<Long, Long> eventByDelivery = handle.select(
                        "delete from deliveries where " + dialect.among("seq")
                                + " and changed_at <= ? and coalesce(due_at, node) is null returning seq, event_seq",
                        dialect.numbers(seqs),
                        cutoff)
                .map((row, context) -> Map.entry(row.getLong(1), row.getLong(2)))
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
        handle.execute(
                "delete from attempts where " + dialect.among("delivery"), dialect.numbers(eventByDelivery.keySet()));
        handle.execute(
                "delete from events where " + dialect.among("seq") + " and (select d.seq from deliveries d"
                        + " where d.seq between events.seq + 1 and events.seq + events.fanout limit 1) is null",
                dialect.numbers(eventByDelivery.values()));
        return eventByDelivery.size();
    }

    /** Deletes the events made by {@code cutoff} that had no delivery. */
    public long unroutedEvents(long cutoff, BooleanSupplier goOn) {
        return deleteAll("events", "seq", "fanout = 0 and created_at", cutoff, goOn);
    }

    public long onceKeys(long now, BooleanSupplier goOn) {
        return deleteAll("once_keys", "name", "expires_at", now, goOn);
    }

    public long rejectedMessages(long cutoff, BooleanSupplier goOn) {
        return deleteAll("rejected_messages", "seq", "rejected_at", cutoff, goOn);
    }

    public long finishedReplays(long cutoff, BooleanSupplier goOn) {
        return deleteAll("replays", "seq", "finished and started_at", cutoff, goOn);
    }

    private long deleteAll(String table, String key, String time, long cutoff, BooleanSupplier goOn) {
        String expired = time + " <= ?";
        String sql = "delete from %1$s where %2$s in (select %2$s from %1$s where %3$s limit %4$s) and %3$s"
                .formatted(table, key, expired, BATCH);
        long deleted = 0;
        int count = BATCH;
        while (count == BATCH && goOn.getAsBoolean()) {
            count = Futures.await(writer.alone(tx -> tx.handle().execute(sql, cutoff, cutoff)));
            deleted += count;
        }
        return deleted;
    }
}
