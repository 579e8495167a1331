package com.veni.webhooks.api;

import static java.util.Objects.requireNonNull;

import com.veni.webhooks.core.Futures;
import com.veni.webhooks.core.Limits;
import com.veni.webhooks.core.event.EventParser;
import com.veni.webhooks.core.event.EventRequest;
import com.veni.webhooks.core.event.Receipt;
import com.veni.webhooks.core.registry.Actor;
import com.veni.webhooks.service.Publisher;
import com.veni.webhooks.service.Services;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpServerRequest;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** {@code POST /events} and its batch form. A small event from a known token never leaves the event loop. */
final class PublishApi {
    static final String ONE = Routes.BASE + "/events";
    static final String BATCH = ONE + "/batch";

    record Receipts(List<Receipt> items) {}

    private final Services services;
    private final Routes routes;
    private final RequestBodies bodies;
    private final Executor workers;
    private final boolean traced;

    PublishApi(Services services, Routes routes, RequestBodies bodies, Executor workers, boolean traced) {
        this.services = services;
        this.routes = routes;
        this.bodies = bodies;
        this.workers = workers;
        this.traced = traced;
    }

    void one(HttpServerRequest request) {
        handle(
                request,
                Limits.EVENT_BYTES,
                body -> services.publisher
                        .publish(EventParser.one(body).inTrace(traceparent(request)))
                        .thenApply(receipt -> new Reply(202, receipt)));
    }

    void batch(HttpServerRequest request) {
        handle(
                request,
                Limits.BATCH_BYTES,
                body -> services.publisher
                        .publishBatch(inTrace(EventParser.batch(body), traceparent(request)))
                        .thenApply(receipts -> new Reply(202, new Receipts(receipts))));
    }

    private @Nullable String traceparent(HttpServerRequest request) {
        return traced ? request.getHeader("traceparent") : null;
    }

    private static List<EventRequest> inTrace(List<EventRequest> events, @Nullable String traceparent) {
        return traceparent == null
                ? events
                : events.stream().map(event -> event.inTrace(traceparent)).toList();
    }

    private void handle(HttpServerRequest request, int limit, Function<byte[], CompletableFuture<Reply>> publish) {
        String token = Routes.token(request);
        Actor known = token == null ? null : services.access.recognize(token);
        if (known != null && !(known instanceof Actor.Member)) {
            read(request, limit, publish);
            return;
        }
        request.pause();
        Future.fromCompletionStage(
                        routes.authenticate(request).thenAccept(Publisher::requirePublisher),
                        requireNonNull(Vertx.currentContext()))
                .onFailure(failure -> Problem.send(request.resume().response(), failure))
                .onSuccess(allowed -> read(request, limit, publish));
    }

    private void read(HttpServerRequest request, int limit, Function<byte[], CompletableFuture<Reply>> publish) {
        Routes.answer(
                request.response(),
                bodies.read(
                        request,
                        limit,
                        body -> body.length <= Limits.QUICK_BYTES
                                ? publish.apply(body)
                                : Futures.on(workers, () -> publish.apply(body))));
    }
}
