package com.veni.webhooks.source;

import com.veni.webhooks.service.Feed;
import com.veni.webhooks.service.Sources;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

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
    /** As our last round left it, if all its rows were deleted. */
    private @Nullable OutboxBookmark cleared;

    /** To be dropped with the table's connection, since a failed commit brings deleted rows back. */
    OutboxRounds(OutboxTable table, Sources sources) {
        this.table = table;
        this.sources = sources;
    }

    /** Takes one round, for the caller to commit. Says whether the next should follow at once. */
    boolean take() throws SQLException {
        // Read before the rows are, so that whoever takes any of them meanwhile makes this one stale.
        OutboxBookmark bookmark = new OutboxBookmark(sources);
        if (cleared != null && cleared.sameAs(bookmark)) {
            return takeNew(cleared);
        }
        // The bookmark may forget leftovers only after their delete is committed.
        return deleteLeftovers(bookmark.rows()) || takeNew(bookmark);
    }

    /** Says whether there were any. */
    private boolean deleteLeftovers(List<RowId> taken) throws SQLException {
        List<RowId> left = table.present(taken);
        if (table.delete(left) < left.size() && !table.present(left).isEmpty()) {
            throw new Pump.Down("Rows of veni_outbox stay when deleted. Remove the policy or trigger that keeps them.");
        }
        return !left.isEmpty();
    }

    private boolean takeNew(OutboxBookmark bookmark) throws SQLException {
        cleared = null;
        Feed feed = sources.newFeed();
        List<RowId> stored = new ArrayList<>();
        int taken = 0;
        int deleted = 0;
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
                deleted += table.delete(stored);
                stored.clear();
            }
        }
        feed.finish();
        deleted += table.delete(stored);
        cleared = deleted == taken ? bookmark : null;
        return taken >= Feed.BATCH_MESSAGES;
    }
}
