package com.veni.webhooks.core.delivery;

import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The right to make a delivery's next attempt. It is on disk, as the status {@code delivering}, before any request leaves.
 *
 * @param fence counts the delivery's claims; a write under an earlier claim changes nothing
 * @param step how many of the profile's waits the current run has used
 */
public record Claim(
        long seq,
        UUID delivery,
        long subscription,
        int fence,
        int attemptCount,
        int step,
        Exposure exposure,
        @Nullable String orderingKey) {}
