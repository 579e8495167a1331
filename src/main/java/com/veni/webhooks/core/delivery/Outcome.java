package com.veni.webhooks.core.delivery;

import com.veni.webhooks.core.event.RoutedEvent;
import org.jspecify.annotations.Nullable;

/**
 * How a claim ended.
 *
 * @param attempt null if none was made
 * @param disableAfter the failure count that disables the subscription; 0 for never
 * @param raises an operational event to store in the same commit
 */
public record Outcome(
        Claim claim,
        long at,
        @Nullable Attempt attempt,
        Next next,
        int disableAfter,
        @Nullable RoutedEvent raises) {

    public Exposure exposure() {
        return attempt != null && attempt.exchange().mayHaveLeft() ? Exposure.IN_THIS_RUN : claim.exposure();
    }
}
