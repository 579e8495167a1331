package com.veni.webhooks.store.sql;

import org.jdbi.v3.core.Handle;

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
}
