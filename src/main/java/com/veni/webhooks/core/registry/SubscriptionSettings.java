package com.veni.webhooks.core.registry;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What people choose about a subscription, less its secrets. Stored as JSON, so the names are part of the format.
 *
 * @param disableAfter null for the service's setting, 0 for never
 * @param headerNames the names of the extra headers, whose values are among the encrypted credentials
 */
public record SubscriptionSettings(
        String url,
        List<String> events,
        String description,
        RetryProfile retryProfile,
        @Nullable Integer disableAfter,
        boolean standardWebhooks,
        @Nullable String filter,
        boolean ordered,
        @Nullable Integer rateLimit,
        @Nullable Integer maxConcurrency,
        @Nullable Integer timeoutSeconds,
        boolean autoRecover,
        List<String> headerNames,
        boolean oauth2,
        boolean clientCertificate) {

    public boolean atMostOnce() {
        return retryProfile == RetryProfile.NONE;
    }
}
