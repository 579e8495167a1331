package com.veni.webhooks.source;

import com.veni.webhooks.core.source.Bookmark;
import com.veni.webhooks.service.Feed;
import com.veni.webhooks.service.Sources;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * Takes the outbox's rows in rounds, each of them one transaction on its table.
 *
 * <p>The bookmark names the rows of the last round, and forgets them only once they are gone from the table. So every
 * row that it does not name is new, whatever its id and however long it has waited.
 */
final class OutboxRounds {
    /** How long a row that commits late, a stop, or a change to the table may have to wait. */
    private static final Duration LONGEST = Duration.ofSeconds(1);

    private final OutboxTable table;
    private final Sources sources;
    private final OutboxBookmark bookmark;
    /** The stamp at which all the bookmark's rows were last known to be gone. */
    private long cleared = Bookmark.UNREAD;

    /** To be dropped with the table's connection, since a failed commit brings deleted rows back. */
    OutboxRounds(OutboxTable table, Sources sources) {
        this.table = table;
        this.sources = sources;
        this.bookmark = new OutboxBookmark(sources);
    }

    /** Takes one round, for the caller to commit. Says whether the next should follow at once. */
    boolean take() throws SQLException {
        // Read before the rows are, so that whoever takes any of them meanwhile makes this one stale.
        bookmark.refresh();
        if (bookmark.stamp() != cleared && deleteLeftovers()) {
            // The bookmark may forget them only after this is committed.
            return true;
        }
        cleared = bookmark.stamp();
        return takeNew();
    }

    /** Says whether there were any. */
    private boolean deleteLeftovers() throws SQLException {
        List<RowId> left = table.present(bookmark.rows());
        if (left.isEmpty()) {
            return false;
        }
        table.delete(left);
        if (!table.present(left).isEmpty()) {
            throw new Pump.Down("Rows of veni_outbox stay when deleted. Remove the policy or trigger that keeps them.");
        }
        return true;
    }

    private boolean takeNew() throws SQLException {
        Feed feed = sources.newFeed();
        List<RowId> stored = new ArrayList<>();
        int taken = 0;

        long deadline = System.nanoTime() + LONGEST.toNanos();
        try (OutboxCursor rows = table.oldest()) {
            for (int page = 0; page == 0 || deadline - System.nanoTime() > 0; page++) {
                Feed.Batch batch = new Feed.Batch();
                List<RowId> keys = rows.readInto(batch);
                if (keys.isEmpty()) {
                    break;
                }
                taken += keys.size();
                feed.send(batch, bookmark.write(page, keys), () -> stored.addAll(keys));
            }
        }
        // Only now, while the last batches are written: from its first delete on, a transaction keeps every database
        // of its server from reusing dead rows' space.
        int deleted = table.delete(stored);
        stored.clear();
        feed.finish();
        deleted += table.delete(stored);
        // A trigger can claim a delete that did not happen.
        if (deleted == taken && table.present(stored).isEmpty()) {
            cleared = bookmark.stamp();
        }
        return taken >= Feed.BATCH_MESSAGES;
    }
}
