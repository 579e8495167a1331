package com.veni.webhooks.store.queue;

import com.fasterxml.uuid.impl.UUIDUtil;
import com.veni.webhooks.core.delivery.Claim;
import com.veni.webhooks.core.delivery.Exposure;
import com.veni.webhooks.core.delivery.Job;
import com.veni.webhooks.core.event.Event;
import com.veni.webhooks.store.sql.Dialect;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jdbi.v3.core.Handle;

/** Reads claims, and the events that turn them into jobs. */
public final class ClaimRows {
    static final String COLUMNS =
            "d.seq, d.id, d.subscription, d.fence, d.attempt_count, d.step, d.exposure, d.ordering_key, d.event_seq";
    /** The position of the first column after {@link #COLUMNS}. */
    static final int NEXT = 10;

    /** A delivery that some node has claimed. Its event is without data. */
    public record InFlight(Job job, long node, long since) {}

    private ClaimRows() {}

    /** By position, as this runs once for each delivery that waited. */
    static Claim claim(ResultSet row, int fenceStep) throws SQLException {
        return new Claim(
                row.getLong(1),
                UUIDUtil.uuid(row.getBytes(2)),
                row.getLong(3),
                row.getInt(4) + fenceStep,
                row.getInt(5),
                row.getInt(6),
                Exposure.of(row.getInt(7)),
                row.getString(8));
    }

    static long eventSeq(ResultSet row) throws SQLException {
        return row.getLong(9);
    }

    public static Map<Long, Event> events(Handle handle, Dialect dialect, Collection<Long> seqs) {
        Map<Long, Event> events = new HashMap<>();
        if (!seqs.isEmpty()) {
            handle.select(
                            "select seq, name, created_at, data, external_ref, traceparent from events where "
                                    + dialect.among("seq"),
                            dialect.numbers(seqs))
                    .map((row, context) -> Map.entry(
                            row.getLong(1),
                            new Event(
                                    row.getString(2),
                                    row.getLong(3),
                                    row.getBytes(4),
                                    row.getString(5),
                                    row.getString(6))))
                    .forEach(found -> events.put(found.getKey(), found.getValue()));
        }
        return events;
    }

    public static List<InFlight> inFlight(Handle handle) {
        return handle.select("select " + COLUMNS
                        + ", d.node, d.changed_at, d.event, d.created_at, e.external_ref, e.traceparent"
                        + " from deliveries d join events e on e.seq = d.event_seq where d.status = 'delivering'")
                .map((row, context) -> new InFlight(
                        new Job(
                                claim(row, 0),
                                new Event(
                                        row.getString("event"),
                                        row.getLong("created_at"),
                                        new byte[0],
                                        row.getString("external_ref"),
                                        row.getString("traceparent"))),
                        row.getLong("node"),
                        row.getLong("changed_at")))
                .list();
    }
}
