package com.veni.webhooks.store.sql;

import java.sql.SQLException;
import java.util.BitSet;
import java.util.List;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/**
 * A write transaction.
 *
 * @param directoryVersion the database's, when the transaction began
 * @param leaseHolder this node's id if its lease stands, and then it does until the commit; otherwise 0
 */
public record Tx(Handle handle, Dialect dialect, long directoryVersion, long leaseHolder, Numbers numbers) {

    /** Numbers for events and deliveries. A later transaction, on any node, gets higher ones. */
    public interface Numbers {
        /** The first of {@code count} consecutive numbers. */
        long take(int count);
    }

    public boolean leasedTo(long node) {
        return node != 0 && node == leaseHolder;
    }

    public void insert(Bulk.Insert insert, List<@Nullable Object[]> rows) {
        try {
            if (!rows.isEmpty()) {
                dialect.bulk().insert(handle, insert, rows);
            }
        } catch (SQLException e) {
            throw new Rows.Failed(e);
        }
    }

    /** Returns the positions of the rows that changed something. */
    public BitSet update(Bulk.Update update, List<@Nullable Object[]> rows) {
        try {
            return rows.isEmpty() ? new BitSet() : dialect.bulk().update(handle, update, rows);
        } catch (SQLException e) {
            throw new Rows.Failed(e);
        }
    }

    public <T> List<T> select(Bulk.Select select, List<@Nullable Object[]> rows, Rows.Reader<T> reader) {
        try {
            return rows.isEmpty() ? List.of() : dialect.bulk().select(handle, select, rows, reader);
        } catch (SQLException e) {
            throw new Rows.Failed(e);
        }
    }
}
