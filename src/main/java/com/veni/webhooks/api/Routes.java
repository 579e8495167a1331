package com.veni.webhooks.api;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import com.veni.webhooks.core.Futures;
import com.veni.webhooks.core.Limits;
import com.veni.webhooks.core.Page;
import com.veni.webhooks.core.Refusal;
import com.veni.webhooks.core.registry.Actor;
import com.veni.webhooks.core.registry.OwnerKind;
import com.veni.webhooks.service.Access;
import io.vertx.core.Future;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.ext.web.Router;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Declares the API's calls, and runs each: authenticate, read the body, do the work on a worker, answer. */
final class Routes {
    static final String BASE = "/api/v1";
    /** In a path, stands for each of the three ways to name an owner. */
    private static final String OWNER = "/{owner}";

    private final Router router;
    private final Access access;
    private final RequestBodies bodies;
    private final Executor workers;

    /** Each owner has a budget of its own, so that its slow or large uploads hold up nobody else. */
    private final LoadingCache<Long, RequestBodies> ownersBodies = Caffeine.newBuilder()
            .weakValues()
            .executor(Runnable::run)
            .build(owner -> new RequestBodies(2L * Limits.REQUEST_BYTES));

    Routes(Router router, Access access, RequestBodies bodies, Executor workers) {
        this.router = router;
        this.access = access;
        this.bodies = bodies;
        this.workers = workers;
    }

    void get(String path, Function<Call, Object> view) {
        add(HttpMethod.GET, path, List.of(), call -> Reply.ok(view.apply(call)));
    }

    /** A paged list, with the names of its filters. */
    void list(String path, List<String> filters, Function<Call, Page<?>> page) {
        add(
                HttpMethod.GET,
                path,
                Stream.concat(filters.stream(), Stream.of("limit", "cursor")).toList(),
                call -> Reply.ok(page.apply(call)));
    }

    void on(HttpMethod method, String path, Function<Call, Reply> work) {
        add(method, path, List.of(), work);
    }

    void delete(String path, Consumer<Call> work) {
        on(HttpMethod.DELETE, path, call -> {
            work.accept(call);
            return Reply.NO_CONTENT;
        });
    }

    /** For work that waits without holding a worker. */
    void postLater(String path, Function<Call, CompletableFuture<Reply>> work) {
        addLater(HttpMethod.POST, path, List.of(), work);
    }

    private void add(HttpMethod method, String path, List<String> query, Function<Call, Reply> work) {
        addLater(method, path, query, call -> CompletableFuture.completedFuture(work.apply(call)));
    }

    private void addLater(
            HttpMethod method, String path, List<String> query, Function<Call, CompletableFuture<Reply>> work) {
        if (!path.startsWith(OWNER)) {
            route(method, path, null, query, work);
            return;
        }
        String rest = path.substring(OWNER.length());
        route(method, "/restaurants/:owner_id" + rest, OwnerKind.RESTAURANT, query, work);
        route(method, "/partners/:owner_id" + rest, OwnerKind.PARTNER, query, work);
        route(method, "/platform" + rest, OwnerKind.PLATFORM, query, work);
    }

    private void route(
            HttpMethod method,
            String path,
            @Nullable OwnerKind kind,
            List<String> query,
            Function<Call, CompletableFuture<Reply>> work) {
        router.route(method, BASE + path).handler(http -> {
            // Replies may hold a secret or a payload.
            http.response().putHeader(HttpHeaders.CACHE_CONTROL, "no-store");
            http.request().pause();
            Future.fromCompletionStage(
                            authenticate(http.request()), http.vertx().getOrCreateContext())
                    .onFailure(failure -> Problem.send(http.request().resume().response(), failure))
                    .onSuccess(actor -> answer(
                            http.response(),
                            bodiesOf(actor)
                                    .read(
                                            http.request(),
                                            Limits.REQUEST_BYTES,
                                            body -> Futures.on(
                                                    workers,
                                                    () -> work.apply(new Call(http, actor, body, kind, query))))));
        });
    }

    private RequestBodies bodiesOf(Actor actor) {
        return actor instanceof Actor.Member member ? ownersBodies.get(member.owner()) : bodies;
    }

    CompletableFuture<Actor> authenticate(HttpServerRequest request) {
        String token = token(request);
        return token == null
                ? CompletableFuture.failedFuture(Refusal.of(
                        Refusal.Kind.UNAUTHENTICATED, "Send a token in the header Authorization: Bearer TOKEN."))
                : CompletableFuture.supplyAsync(() -> access.authenticate(token), workers);
    }

    static @Nullable String token(HttpServerRequest request) {
        String header = request.getHeader(HttpHeaders.AUTHORIZATION);
        return header != null && header.regionMatches(true, 0, "Bearer ", 0, 7)
                ? header.substring(7).strip()
                : null;
    }

    static void answer(HttpServerResponse response, CompletableFuture<Reply> reply) {
        var unused = reply.thenAccept(ready -> ready.send(response)).exceptionally(failure -> {
            Problem.send(response, failure);
            return null;
        });
    }
}
