package com.veni.webhooks.egress;

import com.veni.webhooks.core.AttemptError;
import com.veni.webhooks.core.Credentials;
import com.veni.webhooks.core.Exchange;
import com.veni.webhooks.core.ReceiverUrl;
import com.veni.webhooks.core.Refusal;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.core.internal.ContextInternal;
import java.time.Clock;
import java.util.concurrent.TimeUnit;

/** Sends requests to receivers, and only ever to addresses that have passed the guard. */
public final class Egress {
    // Saving a subscription does not wait longer for DNS. The guard checks again at every send.
    private static final long CHECK_WAIT_MILLIS = 2500;

    private final Vertx vertx;
    private final ContextInternal context;
    private final boolean allowHttp;
    private final Client client;
    private final Tokens tokens;

    /** @param context the one event-loop context on which every request runs */
    public Egress(Vertx vertx, Context context, EgressSettings settings, Clock clock) {
        this(vertx, context, settings, clock, new DnsLookup(context, settings.dnsServers()), Sockets.on(context));
    }

    Egress(Vertx vertx, Context context, EgressSettings settings, Clock clock, NameLookup lookup, Sockets sockets) {
        this.vertx = vertx;
        this.context = (ContextInternal) context;
        this.allowHttp = settings.allowHttp();
        Resolver resolver = new Resolver(lookup, Guard.publicOr(settings.allowedRanges()), clock);
        this.client = new Client(context, settings, clock, resolver, sockets);
        this.tokens = new Tokens(client, this::call, clock);
    }

    /** To be called on the context. Never fails, and completes on the context after this method has returned. */
    public Future<Exchange> send(Post post) {
        Promise<Exchange> exchange = context.promise();
        start(post)
                .onComplete((reply, cause) -> exchange.complete(
                        cause == null ? describe(reply) : Failure.of(cause).toExchange()));
        return exchange.future();
    }

    /**
     * Whether a URL may be saved. Callable from any thread; fails with a {@link Refusal}. A name that does not resolve
     * passes.
     */
    public Future<Void> check(String field, ReceiverUrl url) {
        if (!url.https() && !allowHttp) {
            return Future.failedFuture(Refusal.invalid(field, "The URL must begin with https://."));
        }
        Promise<Void> verdict = ((ContextInternal) vertx.getOrCreateContext()).promise();
        context.runOnContext(now -> context.succeededFuture(url.host())
                .compose(client.resolver::resolveAfresh)
                .timeout(CHECK_WAIT_MILLIS, TimeUnit.MILLISECONDS)
                .onComplete((addresses, cause) -> {
                    if (cause instanceof Failure failure && failure.error == AttemptError.BLOCKED_ADDRESS) {
                        verdict.fail(Refusal.invalid(
                                field,
                                "The name %s leads to an address that is not public (%s). Use a name that is reachable from the internet.",
                                url.host(),
                                String.valueOf(failure.detail)));
                    } else {
                        verdict.complete();
                    }
                }));
        return verdict.future();
    }

    /**
     * Checks the form of credentials. The token URL's address is for {@link #check(String, ReceiverUrl)}.
     *
     * @throws Refusal if they could not be sent
     */
    public static void check(Credentials credentials) {
        CredentialRules.check(credentials);
    }

    /** Requests still under way end as interrupted. */
    public Future<Void> close() {
        return client.close();
    }

    private Future<Reply> start(Post post) {
        try {
            Credentials credentials = post.credentials();
            Request request = new Request(
                    Route.to(post.url(), post.owner(), credentials.clientCertificate()),
                    post.url().target(),
                    post.headers(),
                    post.body(),
                    post.atMostOnce() ? Request.Kind.SOLE_DELIVERY : Request.Kind.DELIVERY);
            Deadline deadline = Deadline.after(post.timeout());
            return credentials.oauth2() == null
                    ? call(request, deadline)
                    : tokens.send(request, post, credentials.oauth2(), deadline);
        } catch (RuntimeException bug) {
            return client.failLater(Failure.of(bug));
        }
    }

    private Future<Reply> call(Request request, Deadline deadline) {
        // The URL may have been saved while plain HTTP was still allowed.
        if (request.route().identity() == null && !allowHttp) {
            return client.failLater(new Failure(AttemptError.BLOCKED_ADDRESS, "http"));
        }
        return client.call(request, deadline);
    }

    private static Exchange describe(Reply reply) {
        try {
            return reply.toExchange();
        } catch (RuntimeException oddHeaders) {
            return new Exchange(reply.status(), reply.ok() ? null : AttemptError.HTTP_STATUS, null, null, true);
        }
    }
}
