package com.veni.webhooks.api;

import com.veni.webhooks.service.Services;
import io.vertx.core.Handler;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.Router;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/** Puts the API and the health checks on a router, and serves that router. */
public final class Api implements Handler<HttpServerRequest> {
    record HealthView(String status) {}

    private final Router router;
    private final PublishApi publish;

    /**
     * @param workers where the calls that block are run
     * @param traced whether an event keeps its request's {@code traceparent}
     */
    public Api(Router router, Services services, Executor workers, boolean traced) {
        this.router = router;
        RequestBodies bodies = RequestBodies.shareOfHeap();
        Routes routes = new Routes(router, services.access, bodies, workers);
        publish = new PublishApi(services, routes, bodies, workers, traced);
        router.post(PublishApi.ONE).handler(http -> publish.one(http.request()));
        router.post(PublishApi.BATCH).handler(http -> publish.batch(http.request()));
        DirectoryApi.declare(routes, services);
        new SubscriptionApi(services).declare(routes);
        HistoryApi.declare(routes, services);
        SourceApi.declare(routes, services);
        PortalLinkApi.declare(routes, services.signIns);
        ApiDocs.declare(router);

        Reply ok = Reply.ok(new HealthView("ok"));
        router.get("/healthz").handler(http -> ok.send(http.response()));
        router.get("/readyz")
                .handler(http -> Routes.answer(
                        http.response(),
                        CompletableFuture.runAsync(services::checkReady, workers)
                                .thenApply(ready -> ok)));

        refuse(400, "The request's path, query or Host header is malformed. Percent-encode special characters.");
        refuse(404, "There is nothing at this path. See /docs for the calls.");
        refuse(405, "This path does not take this method. See /docs for the calls.");
        router.errorHandler(500, http -> Problem.send(http.response(), http.failure()));
    }

    private void refuse(int status, String detail) {
        router.errorHandler(status, http -> Problem.send(http.response(), status, detail, null));
    }

    /** The busiest call is spared the router. */
    @Override
    public void handle(HttpServerRequest request) {
        if (request.method().equals(HttpMethod.POST) && request.uri().equals(PublishApi.ONE)) {
            publish.one(request);
        } else {
            router.handle(request);
        }
    }
}
