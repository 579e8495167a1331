package com.veni.webhooks.source;

import static java.util.Objects.requireNonNullElse;

import com.veni.webhooks.core.Limits;
import com.veni.webhooks.core.source.Message;
import com.veni.webhooks.core.source.SourceKind;
import com.veni.webhooks.service.Feed;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The outbox's rows as they were committed when it was opened, lowest id first. One walk serves many batches, since
 * each walk must first pass all the deleted rows that vacuum has not yet removed.
 */
final class OutboxCursor implements AutoCloseable {
    /** Bounds the bookmark. */
    private static final int MOST_ROWS = 50_000;
    /** A larger message is asked for by itself, so that one fetch holds no more than one request to the API may. */
    private static final int SMALL_BYTES = Limits.BATCH_BYTES / Feed.BATCH_MESSAGES;

    // A database with no encoding would refuse to convert a row that is not UTF-8, and so every batch that holds it.
    private static final String ENCODING =
            "(select case getdatabaseencoding() when 'SQL_ASCII' then 'SQL_ASCII' else 'UTF8' end::name)";

    private static final String OLDEST = """
            select id, token, octet_length(message), case when octet_length(message) <= %d then convert_to(message, %s) end
            from veni_outbox order by id limit %d
            """.formatted(SMALL_BYTES, ENCODING, MOST_ROWS);

    private static final String LARGE = """
            select convert_to(case when octet_length(message) <= %d then message else substr(message, 1, %d) end, %s)
            from veni_outbox where id = ?
            """.formatted(Message.KEPT_BYTES, Message.KEPT_BYTES / 4, ENCODING);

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
        List<RowId> keys = new ArrayList<>();
        while (!batch.full() && row.next()) {
            RowId key = RowId.of(row);
            int storedBytes = row.getInt(3);
            byte[] body = storedBytes <= SMALL_BYTES ? requireNonNullElse(row.getBytes(4), new byte[0]) : large(key);
            if (body != null) {
                keys.add(key);
                batch.add(new Message(
                        SourceKind.OUTBOX, "row " + key.id(), null, null, body, Math.max(body.length, storedBytes)));
            }
        }
        return keys;
    }

    /** Null if someone has deleted the row meanwhile. */
    private byte @Nullable [] large(RowId key) throws SQLException {
        try (PreparedStatement one = connection.prepareStatement(LARGE)) {
            one.setLong(1, key.id());
            try (ResultSet found = one.executeQuery()) {
                return found.next() ? found.getBytes(1) : null;
            }
        }
    }

    @Override
    public void close() throws SQLException {
        query.close();
    }
}
