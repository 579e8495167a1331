package com.veni.webhooks.service;

import com.veni.webhooks.core.Credentials;
import com.veni.webhooks.core.Header;
import com.veni.webhooks.core.registry.RetryProfile;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a caller wants a new or changed subscription to have. */
public record SubscriptionChange(
        Patch<String> url,
        Patch<List<String>> events,
        Patch<String> description,
        Patch<RetryProfile> retryProfile,
        Patch<Integer> disableAfter,
        Patch<Boolean> standardWebhooks,
        Patch<String> filter,
        Patch<Boolean> ordered,
        Patch<Integer> rateLimit,
        Patch<Integer> maxConcurrency,
        Patch<Integer> timeoutSeconds,
        Patch<Boolean> autoRecover,
        Patch<List<Header>> headers,
        Patch<Credentials.OAuth2> oauth2,
        Patch<Credentials.ClientCertificate> clientCertificate) {

    boolean touchesCredentials() {
        return headers.given() || oauth2.given() || clientCertificate.given();
    }

    /** The fields that were given, for the audit trail. */
    String fieldNames() {
        return Stream.of(
                        Map.entry("url", url),
                        Map.entry("events", events),
                        Map.entry("description", description),
                        Map.entry("retry_profile", retryProfile),
                        Map.entry("disable_after", disableAfter),
                        Map.entry("standard_webhooks", standardWebhooks),
                        Map.entry("filter", filter),
                        Map.entry("ordered", ordered),
                        Map.entry("rate_limit", rateLimit),
                        Map.entry("max_concurrency", maxConcurrency),
                        Map.entry("timeout_seconds", timeoutSeconds),
                        Map.entry("auto_recover", autoRecover),
                        Map.entry("headers", headers),
                        Map.entry("oauth2", oauth2),
                        Map.entry("client_certificate", clientCertificate))
                .filter(field -> field.getValue().given())
                .map(Map.Entry::getKey)
                .collect(Collectors.joining(", "));
    }
}
