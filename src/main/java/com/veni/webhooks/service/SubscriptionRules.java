package com.veni.webhooks.service;

import com.veni.webhooks.core.Credentials;
import com.veni.webhooks.core.Futures;
import com.veni.webhooks.core.Header;
import com.veni.webhooks.core.Ids;
import com.veni.webhooks.core.Limits;
import com.veni.webhooks.core.ReceiverUrl;
import com.veni.webhooks.core.Refusal;
import com.veni.webhooks.core.Texts;
import com.veni.webhooks.core.Vault;
import com.veni.webhooks.core.delivery.Policy;
import com.veni.webhooks.core.delivery.RequestHeaders;
import com.veni.webhooks.core.event.EventNames;
import com.veni.webhooks.core.event.Filter;
import com.veni.webhooks.core.registry.Actor;
import com.veni.webhooks.core.registry.Owner;
import com.veni.webhooks.core.registry.OwnerKind;
import com.veni.webhooks.core.registry.RetryProfile;
import com.veni.webhooks.core.registry.Secrets;
import com.veni.webhooks.core.registry.Subscription;
import com.veni.webhooks.core.registry.SubscriptionSettings;
import com.veni.webhooks.egress.Egress;
import com.veni.webhooks.store.Directory;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** What a subscription may be, and how a change is laid over one. */
final class SubscriptionRules {
    private static final int MOST_DISABLE_AFTER = 1_000_000;

    private final Directory directory;
    private final Egress egress;
    private final Vault vault;
    private final Policy policy;

    SubscriptionRules(Directory directory, Egress egress, Vault vault, Policy policy) {
        this.directory = directory;
        this.egress = egress;
        this.vault = vault;
        this.policy = policy;
    }

    /** A new subscription, before the caller's choices. */
    Subscription blank(Owner owner, long seq, long now, Secrets secrets) {
        SubscriptionSettings settings = new SubscriptionSettings(
                "",
                List.of(),
                "",
                RetryProfile.defaultFor(owner.kind()),
                null,
                false,
                null,
                false,
                null,
                null,
                null,
                false,
                List.of(),
                false,
                false);
        return new Subscription(seq, Ids.at(now), owner.seq(), now, settings, Subscription.Sealed.NOTHING, null, false)
                .with(secrets, vault);
    }

    /** Checks each given field by itself. It may wait for DNS, so it comes before the transaction. */
    void check(Actor actor, Owner owner, SubscriptionChange change, boolean creating) {
        if (!(actor instanceof Actor.Operator)
                && (change.retryProfile().given() || change.disableAfter().given())) {
            String field = change.retryProfile().given() ? "retry_profile" : "disable_after";
            throw new Refusal(Refusal.Kind.FORBIDDEN, field, "Only the operator may set this. Leave it out.");
        }
        ReceiverUrl url =
                creating || change.url().given() ? ReceiverUrl.parse("url", required("url", change.url())) : null;
        if (creating || change.events().given()) {
            checkEvents(owner.kind(), required("events", change.events()));
        }
        Texts.prose("description", change.description().over("", ""), Limits.LONG_TEXT);
        checkRange("disable_after", change.disableAfter(), 0, MOST_DISABLE_AFTER);
        checkRange("rate_limit", change.rateLimit(), 1, policy.maxRateLimit());
        checkRange("max_concurrency", change.maxConcurrency(), 1, policy.maxConcurrency());
        checkRange(
                "timeout_seconds",
                change.timeoutSeconds(),
                1,
                policy.maxTimeout().toSeconds());
        String filter = change.filter().value();
        if (filter != null) {
            Filter.of(Texts.prose("filter", filter, Limits.LONG_TEXT));
        }
        if (change.touchesCredentials()) {
            checkCredentials(credentials(change, Credentials.NONE));
        }
        if (url != null) {
            checkAddress("url", url);
        }
    }

    private static <T> T required(String field, Patch<T> patch) {
        T value = patch.value();
        if (value == null) {
            throw Refusal.invalid(field, "This field is required.");
        }
        return value;
    }

    /** A pattern that matches nothing is a typing mistake, which would otherwise lose events without a word. */
    private void checkEvents(OwnerKind kind, List<String> patterns) {
        if (patterns.isEmpty() || patterns.size() > Limits.EVENTS_PER_SUBSCRIPTION) {
            throw Refusal.invalid(
                    "events",
                    "Give 1 to %s event names, or patterns such as order.* and *.",
                    Limits.EVENTS_PER_SUBSCRIPTION);
        }
        for (String pattern : patterns) {
            if (!pattern.equals("*")
                    && directory.types().stream()
                            .noneMatch(type ->
                                    type.audience().contains(kind) && EventNames.matches(pattern, type.name()))) {
                throw Refusal.invalid(
                        "events",
                        "'%s' matches no event that this kind of owner can receive. Choose from the catalog.",
                        Texts.shorten(pattern, 100));
            }
        }
    }

    private static void checkRange(String field, Patch<Integer> patch, int least, long most) {
        Integer value = patch.value();
        if (value != null && (value < least || value > most)) {
            throw Refusal.invalid(field, "Give a whole number from %s to %s.", least, most);
        }
    }

    private void checkCredentials(Credentials credentials) {
        Egress.check(credentials);
        RequestHeaders ours = new RequestHeaders(policy.brand());
        for (Header header : credentials.headers()) {
            if (ours.reserves(header.name())) {
                throw Refusal.invalid("headers", "%s is set by the service. Choose another name.", header.name());
            }
        }
        if (credentials.oauth2() != null) {
            checkAddress(
                    "oauth2.token_url",
                    ReceiverUrl.parse("oauth2.token_url", credentials.oauth2().tokenUrl()));
        }
    }

    private void checkAddress(String field, ReceiverUrl url) {
        Futures.await(egress.check(field, url).toCompletionStage().toCompletableFuture());
    }

    /** Lays a checked change over the subscription. */
    Subscription apply(Subscription subscription, SubscriptionChange change) {
        SubscriptionSettings old = subscription.settings();
        ReceiverUrl url = ReceiverUrl.parse("url", change.url().over(old.url(), ""));
        if (!old.url().isEmpty()
                && !url.origin().equals(ReceiverUrl.parse("url", old.url()).origin())) {
            requireGivenAgain("headers", !old.headerNames().isEmpty(), change.headers());
            requireGivenAgain("oauth2", old.oauth2(), change.oauth2());
            requireGivenAgain("client_certificate", old.clientCertificate(), change.clientCertificate());
        }
        Subscription changed = subscription.with(new SubscriptionSettings(
                url.text(),
                change.events().over(old.events(), List.of()).stream()
                        .distinct()
                        .toList(),
                change.description().over(old.description(), ""),
                change.retryProfile()
                        .over(
                                old.retryProfile(),
                                RetryProfile.defaultFor(
                                        directory.owner(subscription.owner()).kind())),
                change.disableAfter().over(old.disableAfter()),
                change.standardWebhooks().over(old.standardWebhooks(), false),
                change.filter().over(old.filter()),
                change.ordered().over(old.ordered(), false),
                change.rateLimit().over(old.rateLimit()),
                change.maxConcurrency().over(old.maxConcurrency()),
                change.timeoutSeconds().over(old.timeoutSeconds()),
                change.autoRecover().over(old.autoRecover(), false),
                change.headers().given()
                        ? change.headers().over(List.of(), List.of()).stream()
                                .map(Header::name)
                                .toList()
                        : old.headerNames(),
                change.oauth2().given() ? change.oauth2().value() != null : old.oauth2(),
                change.clientCertificate().given()
                        ? change.clientCertificate().value() != null
                        : old.clientCertificate()));
        requireNoTwin(changed, url);
        if (!change.touchesCredentials()) {
            return changed;
        }
        boolean keepsAny = (!change.headers().given() && !old.headerNames().isEmpty())
                || (!change.oauth2().given() && old.oauth2())
                || (!change.clientCertificate().given() && old.clientCertificate());
        Credentials credentials = credentials(change, keepsAny ? subscription.credentials(vault) : Credentials.NONE);
        Egress.check(credentials);
        return changed.with(credentials, vault);
    }

    private static Credentials credentials(SubscriptionChange change, Credentials old) {
        return new Credentials(
                change.headers().over(old.headers(), List.of()),
                change.oauth2().over(old.oauth2()),
                change.clientCertificate().over(old.clientCertificate()));
    }

    /** Otherwise anyone who can edit the URL could have the stored credentials sent to a server of their own. */
    private static void requireGivenAgain(String field, boolean stored, Patch<?> patch) {
        if (stored && !patch.given()) {
            throw Refusal.invalid(
                    field, "The URL now leads to another server. Give this again, or remove it with null.");
        }
    }

    private void requireNoTwin(Subscription subscription, ReceiverUrl url) {
        SubscriptionSettings settings = subscription.settings();
        for (Subscription other : directory.subscriptionsOf(subscription.owner())) {
            if (other.seq() != subscription.seq()
                    && Set.copyOf(other.settings().events()).equals(Set.copyOf(settings.events()))
                    && Objects.equals(other.settings().filter(), settings.filter())
                    && ReceiverUrl.parse("url", other.settings().url())
                            .canonical()
                            .equals(url.canonical())) {
                throw new Refusal(
                        Refusal.Kind.CONFLICT,
                        "url",
                        "Subscription %s has the same URL and events, so each event would arrive twice. Change that one instead.",
                        other.id());
            }
        }
    }
}
