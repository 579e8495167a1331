package com.veni.webhooks.api;

import com.veni.webhooks.core.AttemptError;
import com.veni.webhooks.core.Credentials;
import com.veni.webhooks.core.Exchange;
import com.veni.webhooks.core.Header;
import com.veni.webhooks.core.Refusal;
import com.veni.webhooks.core.delivery.Dispatch;
import com.veni.webhooks.core.delivery.Policy;
import com.veni.webhooks.core.registry.RetryProfile;
import com.veni.webhooks.service.Access;
import com.veni.webhooks.service.Services;
import com.veni.webhooks.service.SubscriptionChange;
import com.veni.webhooks.service.SubscriptionState;
import com.veni.webhooks.service.Subscriptions;
import com.veni.webhooks.service.Switches;
import io.vertx.core.http.HttpMethod;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The calls under {@code /webhooks}, less the history. */
final class SubscriptionApi {
    static final String ONE = "/{owner}/webhooks/:id";

    private static final Fields.Type<List<Header>> HEADERS =
            (field, value) -> Fields.expect(value.isObject(), field, "Give a JSON object.", value)
                    .propertyStream()
                    .map(header -> new Header(header.getKey(), Fields.TEXT.read(field, header.getValue())))
                    .toList();
    private static final Fields.Type<Credentials.OAuth2> OAUTH2 = Fields.object(
            fields -> new Credentials.OAuth2(
                    fields.required("token_url", Fields.TEXT), fields.required("client_id", Fields.TEXT),
                    fields.required("client_secret", Fields.TEXT), fields.optional("scope", Fields.TEXT)),
            "token_url",
            "client_id",
            "client_secret",
            "scope");
    private static final Fields.Type<Credentials.ClientCertificate> CLIENT_CERTIFICATE = Fields.object(
            fields -> new Credentials.ClientCertificate(
                    fields.required("certificate", Fields.TEXT), fields.required("private_key", Fields.TEXT)),
            "certificate",
            "private_key");

    record SecretView(String secret) {}

    record TestView(
            boolean ok,
            UUID deliveryId,
            @Nullable Integer statusCode,
            int durationMs,
            @Nullable AttemptError error,
            @Nullable String errorDetail) {
        static TestView of(Dispatch.Ping ping) {
            Exchange exchange = ping.attempt().exchange();
            return new TestView(
                    exchange.ok(),
                    ping.delivery(),
                    exchange.statusCode(),
                    ping.attempt().durationMs(),
                    exchange.error(),
                    HistoryApi.explained(exchange));
        }
    }

    private final Subscriptions subscriptions;
    private final Switches switches;
    private final Policy policy;

    SubscriptionApi(Services services) {
        subscriptions = services.subscriptions;
        switches = services.switches;
        policy = services.policy;
    }

    void declare(Routes routes) {
        routes.on(HttpMethod.POST, "/{owner}/webhooks", call -> {
            Subscriptions.Created created = subscriptions.create(call.actor(), call.owner(), change(call));
            return new Reply(201, SubscriptionView.of(created.state(), policy, created.secret(), null));
        });
        routes.list(
                "/{owner}/webhooks",
                List.of("enabled"),
                call -> subscriptions
                        .list(call.actor(), call.owner(), enabled(call), call.page())
                        .map(this::view));
        routes.list(
                "/webhooks",
                List.of("enabled"),
                call -> subscriptions
                        .listAll(call.actor(), enabled(call), call.page())
                        .map(this::view));
        routes.get(ONE, call -> view(subscriptions.get(call.actor(), call.subscription())));
        routes.on(
                HttpMethod.PATCH,
                ONE,
                call -> Reply.ok(view(subscriptions.update(call.actor(), call.subscription(), change(call)))));
        routes.delete(ONE, call -> switches.delete(call.actor(), call.subscription()));
        routes.on(HttpMethod.POST, ONE + "/disable", call -> {
            call.fields();
            return Reply.ok(view(switches.disable(call.actor(), call.subscription())));
        });
        routes.on(HttpMethod.POST, ONE + "/enable", call -> {
            Switches.Enabled enabled = switches.enable(
                    call.actor(), call.subscription(), call.fields("replay").flag("replay"));
            return Reply.ok(SubscriptionView.of(enabled.state(), policy, null, enabled.replayed()));
        });
        routes.on(HttpMethod.POST, "/webhooks/enable", call -> {
            Access.requireOperator(call.actor());
            Fields fields = call.fields("disabled_since", "replay");
            return Reply.ok(switches.enableAll(
                    call.actor(), fields.required("disabled_since", Fields.TIME), fields.flag("replay")));
        });
        routes.on(HttpMethod.POST, ONE + "/rotate-secret", call -> {
            Integer seconds = call.fields("grace_seconds").optional("grace_seconds", Fields.WHOLE);
            Duration grace = seconds == null ? Subscriptions.DEFAULT_GRACE : Duration.ofSeconds(seconds);
            return Reply.ok(new SecretView(subscriptions.rotateSecret(call.actor(), call.subscription(), grace)));
        });
        routes.postLater(ONE + "/test", call -> {
            call.fields();
            return subscriptions.test(call.actor(), call.subscription()).thenApply(ping -> Reply.ok(TestView.of(ping)));
        });
    }

    private SubscriptionView view(SubscriptionState state) {
        return SubscriptionView.of(state, policy, null, null);
    }

    private static @Nullable Boolean enabled(Call call) {
        return call.query("enabled", (name, text) -> switch (text) {
            case "true" -> true;
            case "false" -> false;
            default -> throw Refusal.invalid(name, "Give true or false.");
        });
    }

    private static SubscriptionChange change(Call call) {
        Fields fields = call.fields(
                "url",
                "events",
                "description",
                "retry_profile",
                "disable_after",
                "standard_webhooks",
                "filter",
                "ordered",
                "rate_limit",
                "max_concurrency",
                "timeout_seconds",
                "auto_recover",
                "headers",
                "oauth2",
                "client_certificate");
        return new SubscriptionChange(
                fields.patch("url", Fields.TEXT),
                fields.patch("events", Fields.listOf(Fields.TEXT)),
                fields.patch("description", Fields.TEXT),
                fields.patch("retry_profile", Fields.oneOf(RetryProfile.class)),
                fields.patch("disable_after", Fields.WHOLE),
                fields.patch("standard_webhooks", Fields.FLAG),
                fields.patch("filter", Fields.TEXT),
                fields.patch("ordered", Fields.FLAG),
                fields.patch("rate_limit", Fields.WHOLE),
                fields.patch("max_concurrency", Fields.WHOLE),
                fields.patch("timeout_seconds", Fields.WHOLE),
                fields.patch("auto_recover", Fields.FLAG),
                fields.patch("headers", HEADERS),
                fields.patch("oauth2", OAUTH2),
                fields.patch("client_certificate", CLIENT_CERTIFICATE));
    }
}
