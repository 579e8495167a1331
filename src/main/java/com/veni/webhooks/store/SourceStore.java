package com.veni.webhooks.store;

import com.veni.webhooks.core.Futures;
import com.veni.webhooks.core.Limits;
import com.veni.webhooks.core.Page;
import com.veni.webhooks.core.source.Bookmark;
import com.veni.webhooks.core.source.Message;
import com.veni.webhooks.core.source.Reason;
import com.veni.webhooks.core.source.RejectedMessage;
import com.veni.webhooks.core.source.SourceKind;
import com.veni.webhooks.store.sql.Database;
import com.veni.webhooks.store.sql.Rows;
import com.veni.webhooks.store.sql.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The sources' bookmarks and rejected messages. Both are written with the events, by {@link DeliveryQueue#publish}. */
public final class SourceStore {
    private static final String COLUMNS =
            "select seq, id, rejected_at, source, origin, ordering_key, status, field, detail, bytes, ";

    private final Database database;
    private final Writer writer;

    SourceStore(Database database, Writer writer) {
        this.database = database;
        this.writer = writer;
    }

    public Bookmark bookmark(String name) {
        return database.read(handle -> handle.select("select stamp, place from bookmarks where name = ?", name)
                        .map((row, context) -> new Bookmark(name, row.getLong(1), row.getBytes(2)))
                        .findOne())
                .orElseGet(() -> Bookmark.unread(name));
    }

    public Page<RejectedMessage> rejected(Page.Request page) {
        List<RejectedMessage> found = select(
                "substr(body, 1, " + RejectedMessage.EXCERPT_BYTES + ") as body",
                "seq < ? order by seq desc limit ?",
                page.after().seq(),
                page.rows());
        return page.of(found, row -> new Page.Cursor(0, row.seq()));
    }

    public Optional<RejectedMessage> rejected(UUID id) {
        return select("body", "id = ?", (Object) Rows.bytes(id)).stream().findFirst();
    }

    /** The next batch after one number and up to another, oldest first. Those that are too large are passed over. */
    public List<RejectedMessage> retriable(long after, long upTo) {
        return select("body", """
                seq in (select seq from (
                    select seq, sum(bytes) over (order by seq) as total from (
                        select seq, bytes from rejected_messages where seq > ? and seq <= ? and bytes <= ?
                        order by seq limit ?) oldest) summed
                    where total <= ?)
                order by seq
                """, after, upTo, Limits.EVENT_BYTES, Limits.BATCH_EVENTS, Limits.SOURCE_BATCH_BYTES);
    }

    private List<RejectedMessage> select(String body, String where, Object... values) {
        return database.read(handle -> handle.select(COLUMNS + body + " from rejected_messages where " + where, values)
                .map((row, context) -> new RejectedMessage(
                        row.getLong("seq"),
                        Rows.id(row, "id"),
                        row.getLong("rejected_at"),
                        new Reason(row.getInt("status"), row.getString("field"), row.getString("detail")),
                        new Message(
                                Rows.constant(row, "source", SourceKind.class),
                                row.getString("origin"),
                                row.getString("ordering_key"),
                                null,
                                // SQLite's driver reads an empty excerpt as null.
                                row.getInt("bytes") == 0 ? new byte[0] : row.getBytes("body"),
                                row.getInt("bytes"))))
                .list());
    }

    public long countRejected() {
        return number("select count(*) from rejected_messages");
    }

    /** The newest rejected message's number; 0 if there is none. */
    public long lastRejected() {
        return number("select coalesce(max(seq), 0) from rejected_messages");
    }

    private long number(String query) {
        return database.read(handle -> handle.select(query).mapTo(long.class).one());
    }

    /** Gives rejected messages, by their numbers, the reasons of a later refusal. */
    public void restate(Map<Long, Reason> reasons) {
        List<@Nullable Object[]> rows = new ArrayList<>();
        reasons.forEach((seq, reason) -> rows.add(Rows.row(reason.status(), reason.field(), reason.detail(), seq)));
        if (!rows.isEmpty()) {
            Futures.await(writer.alone(tx -> Rows.batch(
                    tx.handle(),
                    "update rejected_messages set status = ?, field = ?, detail = ? where seq = ?",
                    rows)));
        }
    }
}
