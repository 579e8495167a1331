package com.veni.webhooks.portal;

import com.veni.webhooks.core.Credentials;
import com.veni.webhooks.core.Header;
import com.veni.webhooks.core.Refusal;
import com.veni.webhooks.core.Texts;
import com.veni.webhooks.core.registry.RetryProfile;
import com.veni.webhooks.core.registry.SubscriptionSettings;
import com.veni.webhooks.service.Patch;
import com.veni.webhooks.service.SubscriptionChange;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads the subscription form as a change. Only what differs from {@code stored} is part of it. */
record SubscriptionForm(Form form, Form stored) {
    /** Credentials are never shown again, so their fields start empty, and empty means "as it is". */
    static Form of(SubscriptionSettings settings) {
        Form form = Form.empty()
                .set("url", settings.url())
                .set("description", settings.description())
                .set("retry_profile", Texts.of(settings.retryProfile()))
                .set("disable_after", settings.disableAfter())
                .set("standard_webhooks", settings.standardWebhooks())
                .set("filter", settings.filter())
                .set("ordered", settings.ordered())
                .set("rate_limit", settings.rateLimit())
                .set("max_concurrency", settings.maxConcurrency())
                .set("timeout_seconds", settings.timeoutSeconds())
                .set("auto_recover", settings.autoRecover());
        settings.events().forEach(event -> form.set("events", event));
        return form;
    }

    SubscriptionChange change(boolean operator) {
        if (form.all("events").isEmpty()) {
            throw Refusal.invalid("events", "Choose at least one event.");
        }
        return new SubscriptionChange(
                changed("url", Form::optional),
                Set.copyOf(form.all("events")).equals(Set.copyOf(stored.all("events")))
                        ? Patch.absent()
                        : Patch.of(form.all("events")),
                changed("description", Form::optional),
                operator
                        ? changed("retry_profile", (from, name) -> from.choice(name, RetryProfile.class))
                        : Patch.absent(),
                operator ? changed("disable_after", Form::whole) : Patch.absent(),
                changed("standard_webhooks", Form::has),
                changed("filter", Form::optional),
                changed("ordered", Form::has),
                changed("rate_limit", Form::whole),
                changed("max_concurrency", Form::whole),
                changed("timeout_seconds", Form::whole),
                changed("auto_recover", Form::has),
                credential("headers", form.has("headers"), this::headers),
                credential(
                        "oauth2",
                        form.hasAny("oauth2.token_url", "oauth2.client_id", "oauth2.client_secret", "oauth2.scope"),
                        this::oauth2),
                credential(
                        "client_certificate",
                        form.hasAny("client_certificate.certificate", "client_certificate.private_key"),
                        this::certificate));
    }

    private <T> Patch<T> changed(String name, BiFunction<Form, String, @Nullable T> read) {
        return form.text(name).equals(stored.text(name)) ? Patch.absent() : Patch.of(read.apply(form, name));
    }

    private <T> Patch<T> credential(String name, boolean filledIn, Supplier<T> read) {
        if (filledIn) {
            return Patch.of(read.get());
        }
        return form.all("remove").contains(name) ? Patch.of(null) : Patch.absent();
    }

    private List<Header> headers() {
        return form.text("headers")
                .lines()
                .filter(line -> !line.isBlank())
                .map(line -> {
                    int colon = line.indexOf(':');
                    if (colon < 0) {
                        throw Refusal.invalid("headers", "Write one header on each line, as Name: value.");
                    }
                    return new Header(
                            line.substring(0, colon).strip(),
                            line.substring(colon + 1).strip());
                })
                .toList();
    }

    private Credentials.OAuth2 oauth2() {
        return new Credentials.OAuth2(
                required("oauth2.token_url"),
                required("oauth2.client_id"),
                required("oauth2.client_secret"),
                form.optional("oauth2.scope"));
    }

    private Credentials.ClientCertificate certificate() {
        return new Credentials.ClientCertificate(
                required("client_certificate.certificate"), required("client_certificate.private_key"));
    }

    private String required(String name) {
        if (!form.has(name)) {
            throw Refusal.invalid(name, "This field is required.");
        }
        return form.text(name);
    }
}
