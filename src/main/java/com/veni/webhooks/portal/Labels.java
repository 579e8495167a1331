package com.veni.webhooks.portal;

import com.veni.webhooks.core.Exchange;
import com.veni.webhooks.core.ReceiverUrl;
import com.veni.webhooks.core.Texts;
import com.veni.webhooks.core.delivery.Delivery;
import com.veni.webhooks.core.delivery.ExhaustedReason;
import com.veni.webhooks.core.delivery.Status;
import com.veni.webhooks.core.event.EventNames;
import com.veni.webhooks.core.registry.AuditEntry;
import com.veni.webhooks.core.registry.Owner;
import com.veni.webhooks.core.registry.OwnerKind;
import com.veni.webhooks.core.registry.Subscription;
import com.veni.webhooks.core.source.SourceKind;
import com.veni.webhooks.service.SubscriptionState;

/** The names of things, in the viewer's language. */
public final class Labels {
    /** @param tone the style: good, warn, bad, busy or plain */
    public record Badge(String text, String tone) {}

    private final Words w;

    Labels(Words words) {
        w = words;
    }

    public Badge status(Status status) {
        return switch (status) {
            case PENDING -> new Badge(w.t("Queued"), "plain");
            case DELIVERING -> new Badge(w.t("Sending"), "busy");
            case DELIVERED -> new Badge(w.t("Delivered"), "good");
            case FAILED -> new Badge(w.t("Will retry"), "warn");
            case EXHAUSTED -> new Badge(w.t("Not delivered"), "bad");
        };
    }

    public Badge health(SubscriptionState state) {
        Boolean ok = state.health().lastOk();
        if (!state.subscription().active()) {
            return new Badge(w.t("Disabled"), "bad");
        }
        if (ok == null) {
            return new Badge(w.t("No deliveries yet"), "plain");
        }
        return ok ? new Badge(w.t("Healthy"), "good") : new Badge(w.t("Failing"), "warn");
    }

    public Badge result(Exchange exchange) {
        String text = exchange.statusCode() != null
                ? "HTTP " + exchange.statusCode()
                : exchange.ourFault() ? w.t("Our fault") : w.t("No response");
        return new Badge(text, exchange.ok() ? "good" : exchange.ourFault() ? "warn" : "bad");
    }

    /** What happens next, or why nothing does; empty if the status says it all. */
    public String outlook(Delivery delivery) {
        Long next = delivery.nextAttemptAt();
        ExhaustedReason reason = delivery.exhaustedReason();
        return switch (delivery.status()) {
            case DELIVERED, DELIVERING -> "";
            case PENDING -> next == null ? w.t("Waits for an earlier event") : "";
            case FAILED -> next == null ? w.t("Waits for an earlier event") : w.t("at %s", w.time(next));
            case EXHAUSTED ->
                reason == null || delivery.event().equals(EventNames.PING)
                        ? w.t("A test event is tried once")
                        : reason(reason);
        };
    }

    String reason(ExhaustedReason reason) {
        return switch (reason) {
            case ATTEMPTS_USED -> w.t("Every attempt failed");
            case SUBSCRIPTION_DISABLED -> w.t("The subscription was disabled");
            case SUBSCRIPTION_DELETED -> w.t("The subscription was deleted");
            case NOT_AUTHORIZED -> w.t("The account was not allowed this event");
            case OUTCOME_UNKNOWN -> w.t("The attempt was cut off, and may have arrived");
        };
    }

    public String disabled(Subscription.Disabled disabled) {
        String at = w.time(disabled.at());
        return switch (disabled.reason()) {
            case CONSECUTIVE_FAILURES -> w.t("Disabled since %s, because too many attempts in a row failed.", at);
            case OPERATOR -> w.t("Disabled since %s, by the operator.", at);
            case OWNER -> w.t("Disabled since %s, from this account.", at);
        };
    }

    public String name(Subscription subscription) {
        String description = subscription.settings().description();
        return description.isBlank()
                ? ReceiverUrl.parse("url", subscription.settings().url()).host()
                : Texts.shorten(description, 80);
    }

    public String kind(OwnerKind kind) {
        return switch (kind) {
            case RESTAURANT -> w.t("Restaurant");
            case PARTNER -> w.t("Partner");
            case PLATFORM -> w.t("Platform");
        };
    }

    /** Such as "Restaurant 42". */
    public String identity(Owner owner) {
        return kind(owner.kind())
                + (owner.ref().publicId() == null ? "" : " " + owner.ref().id());
    }

    public String source(SourceKind source) {
        return switch (source) {
            case OUTBOX -> "Outbox";
            case KAFKA -> "Kafka";
        };
    }

    /** A form's fields have the names that refusals call them by. */
    public String field(String name) {
        return switch (name) {
            case "url" -> w.t("Receiver URL");
            case "description" -> w.t("Description");
            case "events" -> w.t("Events");
            case "event" -> w.t("Event");
            case "external_ref" -> w.t("Order reference");
            case "status" -> w.t("Status");
            case "since" -> w.t("From");
            case "until" -> w.t("To");
            case "disabled_since" -> w.t("Disabled since");
            case "retry_profile" -> w.t("Retry profile");
            case "disable_after" -> w.t("Disable after this many failures");
            case "filter" -> w.t("Filter");
            case "rate_limit" -> w.t("Attempts a second");
            case "max_concurrency" -> w.t("Attempts at once");
            case "timeout_seconds" -> w.t("Time-out in seconds");
            case "headers" -> w.t("Extra headers");
            case "oauth2" -> "OAuth2";
            case "oauth2.token_url" -> w.t("Token URL");
            case "oauth2.client_id" -> w.t("Client ID");
            case "oauth2.client_secret" -> w.t("Client secret");
            case "oauth2.scope" -> w.t("Scope");
            case "client_certificate", "client_certificate.certificate" -> w.t("Client certificate");
            case "client_certificate.private_key" -> w.t("Private key");
            case "grace_seconds" -> w.t("The old secret stops signing");
            case "token" -> w.t("Operator token");
            case "id" -> w.t("ID");
            case "name" -> w.t("Name");
            case "kind" -> w.t("Kind");
            case "q" -> w.t("Name or ID");
            case "audience" -> w.t("Audience");
            case "schema" -> w.t("JSON Schema");
            case "example" -> w.t("Example");
            default -> name;
        };
    }

    public String action(AuditEntry entry) {
        return switch (entry.action()) {
            case "subscription.created" -> w.t("Subscription created");
            case "subscription.changed" -> w.t("Subscription changed");
            case "subscription.deleted" -> w.t("Subscription deleted");
            case "subscription.disabled" -> w.t("Subscription disabled");
            case "subscription.enabled" -> w.t("Subscription enabled");
            case "subscription.secret_rotated" -> w.t("Secret rotated");
            case "subscription.replayed" -> w.t("Dead letters resent");
            case "delivery.resent" -> w.t("Delivery resent");
            case "owner.created" -> w.t("Account created");
            case "owner.changed" -> w.t("Account changed");
            case "owner.deleted" -> w.t("Account deleted");
            case "key.created" -> w.t("Key created");
            case "key.revoked" -> w.t("Key revoked");
            case "portal_link.created" -> w.t("Portal link created");
            case "console.signed_in" -> w.t("Signed in to the console");
            case "event_type.created" -> w.t("Event type created");
            case "event_type.changed" -> w.t("Event type changed");
            case "event_type.deleted" -> w.t("Event type deleted");
            case "rejected_message.retried" -> w.t("Refused message retried");
            case "rejected_message.discarded" -> w.t("Refused message discarded");
            default -> entry.action();
        };
    }

    public String actor(AuditEntry entry) {
        return switch (entry.actor().replaceFirst(":.*", "")) {
            case "operator" -> w.t("Operator");
            case "console" -> w.t("Operator, in the console");
            case "service" -> w.t("Automatic");
            case "portal" -> w.t("Portal");
            case "key" -> w.t("API key");
            default -> entry.actor();
        };
    }
}
