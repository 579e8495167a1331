package com.veni.webhooks.store.sql;

import org.jdbi.v3.core.Handle;

/** Copies SQLite's log into the database file beside the writer, which would otherwise stop for it. */
public final class Checkpointer {
    /** Each checkpoint copies the hot index pages again and syncs, so fewer and larger ones cost less. */
    private static final int WORTHWHILE_PAGES = 1200;
    /** Each pass copies what was written during the one before. Only one that catches up lets the log start over. */
    private static final int PASSES = 4;

    private final Database database;

    public Checkpointer(Database database) {
        this.database = database;
    }

    public void runOnce() {
        database.read(handle -> {
            int left = pagesLeft(handle, "noop");
            boolean worthwhile = left >= WORTHWHILE_PAGES;
            for (int pass = 0; worthwhile && left > 0 && pass < PASSES; pass++) {
                pagesLeft(handle, "passive");
                left = pagesLeft(handle, "noop");
            }
            return left;
        });
    }

    private static int pagesLeft(Handle handle, String mode) {
        return handle.select("pragma wal_checkpoint(" + mode + ")")
                .map((row, context) -> row.getInt("log") - row.getInt("checkpointed"))
                .one();
    }
}
