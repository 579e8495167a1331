package com.veni.webhooks.core.registry;

import org.jspecify.annotations.Nullable;

/**
 * How a subscription's attempts have been going.
 *
 * @param probes recovery pings since the last real success; the waits between them grow with it
 */
public record Health(
        int consecutiveFailures,
        @Nullable Long failingSince,
        @Nullable Boolean lastOk,
        @Nullable Long lastAt,
        int probes,
        @Nullable Long probedAt) {}
