package com.veni.webhooks.core.source;

import org.jspecify.annotations.Nullable;

/**
 * How a source is doing, as this node sees it. While it is down, the lag is the last that was known.
 *
 * @param since when it last went up or down
 * @param lastError why it was last down, kept once it is up again; holds no secret
 * @param waiting messages not yet taken: the whole outbox's, or those in this node's Kafka partitions
 * @param oldestAt when the oldest of them was written; null if none waits
 */
public record SourceStatus(
        SourceKind source,
        boolean up,
        long since,
        @Nullable String lastError,
        long waiting,
        @Nullable Long oldestAt) {

    /** How long the oldest message has waited. */
    public double lagSeconds(long now) {
        return oldestAt == null ? 0 : Math.max(0, now - oldestAt) / 1000.0;
    }
}
