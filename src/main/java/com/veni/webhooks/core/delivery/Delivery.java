package com.veni.webhooks.core.delivery;

import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A delivery as the history lists it.
 *
 * @param nextAttemptAt null unless it waits for a time; a delivery that waits for an earlier one of its key has none
 * @param changedAt when it got its status
 */
public record Delivery(
        long seq,
        UUID id,
        long subscription,
        long eventSeq,
        UUID eventId,
        String event,
        @Nullable String externalRef,
        long createdAt,
        Status status,
        int attemptCount,
        @Nullable Long nextAttemptAt,
        @Nullable ExhaustedReason exhaustedReason,
        long changedAt) {}
