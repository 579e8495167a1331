package com.veni.webhooks.store.queue;

import com.veni.webhooks.core.Ids;
import com.veni.webhooks.core.Texts;
import com.veni.webhooks.core.source.Bookmark;
import com.veni.webhooks.core.source.Message;
import com.veni.webhooks.core.source.Progress;
import com.veni.webhooks.store.sql.Rows;
import com.veni.webhooks.store.sql.Tx;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Records a source's progress in the commit of its events. If another node inserts a bookmark first, the insert fails,
 * and the writer's next try finds it.
 */
final class ProgressRows {
    private ProgressRows() {}

    /** Whether someone else has taken the messages. If not, nobody can before this transaction ends. */
    static boolean overtaken(Tx tx, Progress progress) {
        return (!progress.moves().isEmpty() && anyMoved(tx, progress.moves()))
                || (!progress.retried().isEmpty() && anyGone(tx, progress.retried()));
    }

    private static boolean anyMoved(Tx tx, List<Bookmark.Move> moves) {
        List<Bookmark> seen = moves.stream().map(Bookmark.Move::from).toList();
        Map<String, Long> stamps = tx.handle()
                .select(
                        "select name, stamp from bookmarks where "
                                + tx.dialect().among("name") + " order by name"
                                + tx.dialect().lock("update"),
                        tx.dialect().texts(seen.stream().map(Bookmark::name).toList()))
                .map((row, context) -> Map.entry(row.getString(1), row.getLong(2)))
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
        return seen.stream().anyMatch(from -> stamps.getOrDefault(from.name(), Bookmark.UNREAD) != from.stamp());
    }

    private static boolean anyGone(Tx tx, List<Long> retried) {
        List<Long> present = tx.handle()
                .select(
                        "select seq from rejected_messages where "
                                + tx.dialect().among("seq") + " order by seq"
                                + tx.dialect().lock("update"),
                        tx.dialect().numbers(retried))
                .mapTo(long.class)
                .list();
        return present.size() < retried.size();
    }

    static void write(Tx tx, Progress progress) {
        if (progress.equals(Progress.NONE)) {
            return;
        }
        List<@Nullable Object[]> first = new ArrayList<>();
        List<@Nullable Object[]> moved = new ArrayList<>();
        for (Bookmark.Move move : progress.moves()) {
            Bookmark to = move.to();
            (move.from().isUnread() ? first : moved).add(Rows.row(to.stamp(), to.position(), to.name()));
        }
        Rows.batch(tx.handle(), "insert into bookmarks (stamp, place, name) values (?, ?, ?)", first);
        Rows.batch(tx.handle(), "update bookmarks set stamp = ?, place = ? where name = ?", moved);
        Rows.batch(
                tx.handle(),
                "delete from rejected_messages where seq = ?",
                progress.retried().stream().map(Rows::row).toList());
        Rows.batch(
                tx.handle(),
                """
                insert into rejected_messages (id, rejected_at, source, origin, ordering_key, status, field, detail,
                    bytes, body)
                values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
                """,
                progress.rejected().stream().map(ProgressRows::row).toList());
    }

    private static @Nullable Object[] row(Progress.Rejection rejection) {
        Message message = rejection.message();
        return Rows.row(
                Rows.bytes(Ids.at(rejection.at())),
                rejection.at(),
                Texts.of(message.source()),
                message.origin(),
                message.key(),
                rejection.reason().status(),
                rejection.reason().field(),
                rejection.reason().detail(),
                message.bytes(),
                message.body());
    }
}
