package com.veni.webhooks.source;

import static java.util.Objects.requireNonNullElse;

import com.veni.webhooks.core.source.Message;
import com.veni.webhooks.core.source.SourceKind;
import com.veni.webhooks.service.Feed;
import com.veni.webhooks.store.sql.Rows;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The outbox's rows as they were committed when it was opened, lowest id first. One walk serves many batches, since
 * each walk must first pass all the deleted rows that vacuum has not yet removed.
 */
final class OutboxCursor implements AutoCloseable {
    /** Bounds the bookmark. */
    private static final int MOST_ROWS = 50_000;
    /** Larger messages are asked for apart, once their sizes are known, since a fetch is bounded only by its rows. */
    private static final int SMALL_BYTES = 8 << 10;

    // A database with no encoding would refuse to convert a row that is not UTF-8, and so every batch that holds it.
    private static final String ENCODING =
            "(select case getdatabaseencoding() when 'SQL_ASCII' then 'SQL_ASCII' else 'UTF8' end::name)";

    private static final String OLDEST = """
            select id, token, octet_length(message), case when octet_length(message) <= %d then convert_to(message, %s) end
            from veni_outbox order by id limit %d
            """.formatted(SMALL_BYTES, ENCODING, MOST_ROWS);

    private static final String LARGE = """
            select id, convert_to(case when octet_length(message) <= %d then message else substr(message, 1, %d) end, %s)
            from veni_outbox where id = any(?)
            """.formatted(Message.KEPT_BYTES, Message.KEPT_BYTES / 4, ENCODING);

    @SuppressWarnings("ArrayRecordComponent") // never compared or changed
    private record Row(RowId key, int bytes, byte @Nullable [] body) {}

    private final Connection connection;
    private final PreparedStatement query;
    private final ResultSet row;

    /** The connection must be in a transaction. */
    OutboxCursor(Connection connection) throws SQLException {
        this.connection = connection;
        query = connection.prepareStatement(OLDEST);
        query.setFetchSize(Feed.BATCH_MESSAGES);
        row = query.executeQuery();
    }

    /** Fills the batch, and says with which rows: none at the end. */
    List<RowId> readInto(Feed.Batch batch) throws SQLException {
        List<Row> rows = next();
        Map<Long, byte[]> large = large(rows);
        List<RowId> keys = new ArrayList<>();
        for (Row read : rows) {
            long id = read.key().id();
            byte[] body = read.bytes() > SMALL_BYTES ? large.get(id) : requireNonNullElse(read.body(), new byte[0]);
            // A large one may have been deleted meanwhile.
            if (body != null) {
                keys.add(read.key());
                batch.add(new Message(
                        SourceKind.OUTBOX, "row " + id, null, null, body, Math.max(body.length, read.bytes())));
            }
        }
        return keys;
    }

    private List<Row> next() throws SQLException {
        List<Row> rows = new ArrayList<>();
        for (long bytes = 0; !Feed.Batch.full(rows.size(), bytes) && row.next(); bytes += row.getInt(3)) {
            rows.add(new Row(RowId.of(row), row.getInt(3), row.getBytes(4)));
        }
        return rows;
    }

    private Map<Long, byte[]> large(List<Row> rows) throws SQLException {
        long[] ids = rows.stream()
                .filter(read -> read.bytes() > SMALL_BYTES)
                .mapToLong(read -> read.key().id())
                .toArray();
        if (ids.length == 0) {
            return Map.of();
        }
        try (PreparedStatement bodies = connection.prepareStatement(LARGE)) {
            bodies.setObject(1, ids);
            return Rows.read(bodies, found -> Map.entry(found.getLong(1), found.getBytes(2))).stream()
                    .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
        }
    }

    @Override
    public void close() throws SQLException {
        query.close();
    }
}
