package com.veni.webhooks.store;

import com.google.common.base.Throwables;
import com.veni.webhooks.core.delivery.Exposure;
import com.veni.webhooks.core.registry.Subscription;
import com.veni.webhooks.store.sql.Database;
import com.veni.webhooks.store.sql.Dialect;
import com.veni.webhooks.store.sql.Sqlite;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.JdbiException;

/** Copies a SQLite database as it is at one moment. It only reads that one, so the service goes on writing meanwhile. */
public final class Backup {
    private Backup() {}

    /** @param copy an empty file, which the caller syncs */
    public static void write(Path database, Path copy) throws IOException {
        try {
            Database.jdbi(new Sqlite(database).unpooled())
                    .useHandle(handle -> handle.execute("vacuum into ?", copy.toString()));
            Dialect dialect = new Sqlite(copy);
            Database.jdbi(dialect.unpooled()).useHandle(handle -> doubtUnsent(handle, dialect));
        } catch (JdbiException e) {
            throw new IOException(Throwables.getRootCause(e).getMessage(), e);
        }
    }

    /** The original goes on to send what the copy has as unsent. On {@code none}, a restore must not send it again. */
    private static void doubtUnsent(Handle copy, Dialect dialect) {
        List<Long> atMostOnce = DirectoryRows.subscriptions(copy, 0).stream()
                .filter(subscription -> subscription.settings().atMostOnce())
                .map(Subscription::seq)
                .toList();
        copy.execute(
                "update deliveries set status = 'exhausted', exhausted_reason = coalesce(exhausted_reason, 'outcome_unknown'),"
                        + " due_at = null, exposure = ? where status in ('pending', 'failed', 'exhausted') and "
                        + dialect.among("subscription"),
                Exposure.IN_THIS_RUN.code,
                dialect.numbers(atMostOnce));
    }
}
