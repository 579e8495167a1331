package com.veni.webhooks.dispatch;

import com.veni.webhooks.store.Leases;

/**
 * What this node may send for, and until when.
 *
 * @param until on {@link System#nanoTime()}; a little before the database would let the lease be ended
 */
record Tenure(long node, long partitions, long until) {
    static final Tenure NONE = new Tenure(0, 0, 0);

    boolean covers(long subscription) {
        return (partitions & Leases.partitionOf(subscription)) != 0;
    }

    boolean standsFor(long claimant) {
        return node == claimant && node != 0 && until - System.nanoTime() > 0;
    }
}
