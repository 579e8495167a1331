package com.veni.webhooks.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonRawValue;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.veni.webhooks.core.AttemptError;
import com.veni.webhooks.core.Exchange;
import com.veni.webhooks.core.Texts;
import com.veni.webhooks.core.delivery.Attempt;
import com.veni.webhooks.core.delivery.Delivery;
import com.veni.webhooks.core.delivery.DeliveryFilter;
import com.veni.webhooks.core.delivery.ExhaustedReason;
import com.veni.webhooks.core.delivery.Status;
import com.veni.webhooks.core.event.Event;
import com.veni.webhooks.core.event.EventRequest;
import com.veni.webhooks.core.registry.OwnerKind;
import com.veni.webhooks.service.History;
import com.veni.webhooks.service.Redelivery;
import com.veni.webhooks.service.Services;
import io.vertx.core.http.HttpMethod;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Events, deliveries and attempts, and sending them again. */
final class HistoryApi {
    private static final List<String> FILTERS = List.of("status", "event", "external_ref", "since", "until");
    private static final String DELIVERY = SubscriptionApi.ONE + "/deliveries/:delivery_id";

    record DeliveryView(
            UUID id,
            UUID eventId,
            UUID subscriptionId,
            OwnerKind ownerType,
            @Nullable String ownerId,
            String event,
            @Nullable String externalRef,
            Instant occurredAt,
            Status status,
            int attemptCount,
            @Nullable Instant nextAttemptAt,
            @Nullable ExhaustedReason exhaustedReason) {
        static DeliveryView of(History.Entry entry) {
            Delivery delivery = entry.delivery();
            Long next = delivery.nextAttemptAt();
            return new DeliveryView(
                    delivery.id(),
                    delivery.eventId(),
                    entry.subscription().id(),
                    entry.owner().kind(),
                    entry.owner().ref().publicId(),
                    delivery.event(),
                    delivery.externalRef(),
                    Event.occurredAt(delivery.createdAt()),
                    delivery.status(),
                    delivery.attemptCount(),
                    next == null ? null : Instant.ofEpochMilli(next),
                    delivery.exhaustedReason());
        }
    }

    record AttemptView(
            Instant at,
            int durationMs,
            @Nullable Integer statusCode,
            @Nullable AttemptError error,
            @Nullable String errorDetail,
            AttemptError.@Nullable Fault fault,
            @Nullable String responseExcerpt) {
        static AttemptView of(Attempt attempt) {
            Exchange exchange = attempt.exchange();
            AttemptError error = exchange.error();
            return new AttemptView(
                    Instant.ofEpochMilli(attempt.at()),
                    attempt.durationMs(),
                    exchange.statusCode(),
                    error,
                    explained(exchange),
                    error == null ? null : error.fault,
                    exchange.excerpt());
        }
    }

    record DetailView(
            @JsonUnwrapped DeliveryView delivery, @Nullable String body, List<AttemptView> attempts) {
        static DetailView of(History.Detail detail) {
            return new DetailView(
                    DeliveryView.of(detail.entry()),
                    detail.body(),
                    detail.attempts().stream().map(AttemptView::of).toList());
        }
    }

    record EventView(
            UUID id,
            String event,
            Instant occurredAt,
            @Nullable String restaurantId,
            @Nullable String partnerId,
            @Nullable String externalRef,
            @Nullable String orderingKey,
            @JsonRawValue String data,
            List<DeliveryView> deliveries) {
        static EventView of(History.EventDetail detail) {
            EventRequest request = detail.event().request();
            return new EventView(
                    detail.event().id(),
                    request.name(),
                    Event.occurredAt(detail.event().createdAt()),
                    request.restaurantId(),
                    request.partnerId(),
                    request.externalRef(),
                    request.orderingKey(),
                    new String(request.data(), UTF_8),
                    detail.deliveries().stream().map(DeliveryView::of).toList());
        }
    }

    record CountView(long count) {}

    private HistoryApi() {}

    static void declare(Routes routes, Services services) {
        History history = services.history;
        Redelivery redelivery = services.redelivery;
        routes.get("/events/:id", call -> EventView.of(history.event(call.actor(), call.path("id"))));
        routes.list(
                "/deliveries",
                FILTERS,
                call -> history.listAll(call.actor(), filter(call), call.page()).map(DeliveryView::of));
        routes.get(
                "/deliveries/:delivery_id", call -> DetailView.of(history.get(call.actor(), call.path("delivery_id"))));
        routes.list(
                SubscriptionApi.ONE + "/deliveries",
                FILTERS,
                call -> history.list(call.actor(), call.subscription(), filter(call), call.page())
                        .map(DeliveryView::of));
        routes.get(
                DELIVERY,
                call -> DetailView.of(history.get(call.actor(), call.subscription(), call.path("delivery_id"))));
        routes.on(HttpMethod.POST, DELIVERY + "/resend", call -> {
            call.fields();
            return new Reply(
                    202,
                    DeliveryView.of(redelivery.resend(call.actor(), call.subscription(), call.path("delivery_id"))));
        });
        routes.on(HttpMethod.POST, SubscriptionApi.ONE + "/replay", call -> {
            Fields fields = call.fields("since", "until", "event", "dry_run");
            DeliveryFilter filter = new DeliveryFilter(
                    null,
                    fields.optional("event", Fields.TEXT),
                    null,
                    fields.optional("since", Fields.TIME),
                    fields.optional("until", Fields.TIME));
            long count = fields.flag("dry_run")
                    ? redelivery.count(call.actor(), call.subscription(), filter)
                    : redelivery.replay(call.actor(), call.subscription(), filter);
            return new Reply(202, new CountView(count));
        });
    }

    static @Nullable String explained(Exchange exchange) {
        return exchange.error() == null ? null : exchange.error().explain(exchange.detail());
    }

    private static DeliveryFilter filter(Call call) {
        // The plus of a zone offset arrives as a space when it was not escaped.
        BiFunction<String, String, Instant> time = (name, text) -> Fields.time(name, text.replace(' ', '+'));
        return new DeliveryFilter(
                call.query("status", (name, text) -> Texts.constant(name, Status.class, text)),
                call.query("event", (name, text) -> text),
                call.query("external_ref", (name, text) -> text),
                call.query("since", time),
                call.query("until", time));
    }
}
