package com.veni.webhooks.store.sql;

import com.google.common.base.Throwables;
import java.io.IOException;
import java.nio.file.Path;
import org.jdbi.v3.core.JdbiException;

/** Copies a SQLite database as it is at one moment. It only reads, so the service goes on writing meanwhile. */
public final class Backup {
    private Backup() {}

    /** @param copy an empty file, which the caller syncs */
    public static void write(Path database, Path copy) throws IOException {
        try {
            Database.jdbi(new Sqlite(database).unpooled())
                    .useHandle(handle -> handle.execute("vacuum into ?", copy.toString()));
        } catch (JdbiException e) {
            throw new IOException(Throwables.getRootCause(e).getMessage(), e);
        }
    }
}
