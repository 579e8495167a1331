package com.veni.webhooks.core.delivery;

import static java.util.Objects.requireNonNullElse;

import com.veni.webhooks.core.registry.SubscriptionSettings;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * The operator's settings that the delivery rules read.
 *
 * @param maxConcurrency how wide a lane may grow, and the most that a subscription may ask for
 * @param keyRateLimit API requests a second for each owner's key, on each node
 */
public record Policy(
        String brand,
        RetryRules retries,
        Duration requestTimeout,
        int disableAfter,
        int maxConcurrency,
        Duration maxTimeout,
        int maxRateLimit,
        int keyRateLimit,
        Duration retainDelivered,
        Duration retainExhausted,
        Duration pruneEvery) {

    public int disableAfter(SubscriptionSettings settings) {
        return requireNonNullElse(settings.disableAfter(), disableAfter);
    }

    public int concurrency(SubscriptionSettings settings) {
        Integer asked = settings.maxConcurrency();
        return asked == null ? maxConcurrency : Math.min(asked, maxConcurrency);
    }

    /** Null for a subscription that asks for none. */
    public @Nullable Integer rateLimit(SubscriptionSettings settings) {
        Integer asked = settings.rateLimit();
        return asked == null ? null : Integer.valueOf(Math.min(asked, maxRateLimit));
    }

    public Duration timeout(SubscriptionSettings settings) {
        Integer asked = settings.timeoutSeconds();
        return asked == null ? requestTimeout : Duration.ofSeconds(Math.min(asked, maxTimeout.toSeconds()));
    }
}
