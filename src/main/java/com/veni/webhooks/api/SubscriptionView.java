package com.veni.webhooks.api;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.veni.webhooks.core.delivery.Policy;
import com.veni.webhooks.core.registry.OwnerKind;
import com.veni.webhooks.core.registry.RetryProfile;
import com.veni.webhooks.core.registry.Subscription;
import com.veni.webhooks.core.registry.SubscriptionSettings;
import com.veni.webhooks.service.SubscriptionState;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A subscription as the API shows it. Of credentials it says only that they are there. */
record SubscriptionView(
        UUID id,
        OwnerKind ownerType,
        @Nullable String ownerId,
        String url,
        List<String> events,
        String description,
        RetryProfile retryProfile,
        int disableAfter,
        boolean enabled,
        int consecutiveFailures,
        Subscription.@Nullable Reason disabledReason,
        @Nullable Instant disabledAt,
        @Nullable Boolean lastDeliveryOk,
        @Nullable Instant lastDeliveryAt,
        Instant createdAt,
        boolean standardWebhooks,
        @Nullable String filter,
        boolean ordered,
        @Nullable Integer rateLimit,
        @Nullable Integer maxConcurrency,
        @Nullable Integer timeoutSeconds,
        boolean autoRecover,
        List<String> headerNames,
        boolean hasOauth2,
        boolean hasClientCertificate,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String secret,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Long replayed) {

    static SubscriptionView of(
            SubscriptionState state, Policy policy, @Nullable String secret, @Nullable Long replayed) {
        Subscription subscription = state.subscription();
        SubscriptionSettings settings = subscription.settings();
        Subscription.Disabled disabled = subscription.disabled();
        Long lastAt = state.health().lastAt();
        return new SubscriptionView(
                subscription.id(),
                state.owner().kind(),
                state.owner().ref().publicId(),
                settings.url(),
                settings.events(),
                settings.description(),
                settings.retryProfile(),
                policy.disableAfter(settings),
                disabled == null,
                state.health().consecutiveFailures(),
                disabled == null ? null : disabled.reason(),
                disabled == null ? null : Instant.ofEpochMilli(disabled.at()),
                state.health().lastOk(),
                lastAt == null ? null : Instant.ofEpochSecond(lastAt / 1000),
                Instant.ofEpochMilli(subscription.createdAt()),
                settings.standardWebhooks(),
                settings.filter(),
                settings.ordered(),
                settings.rateLimit(),
                settings.maxConcurrency(),
                settings.timeoutSeconds(),
                settings.autoRecover(),
                settings.headerNames(),
                settings.oauth2(),
                settings.clientCertificate(),
                secret,
                replayed);
    }
}
