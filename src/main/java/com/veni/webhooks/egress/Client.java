package com.veni.webhooks.egress;

import com.veni.webhooks.core.AttemptError;
import io.netty.channel.EventLoop;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.internal.ContextInternal;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Clock;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A small HTTP client on Netty, confined to one event loop. A general one would not say whether a request left or a
 * connection was reused, and would queue healthy requests behind those that hang.
 */
final class Client {
    final EventLoop loop;
    final Resolver resolver;
    final Sockets sockets;
    final IdleConnections idle;
    final @Nullable Proxy proxy;

    private final ContextInternal context;
    private final Clock clock;
    private final Resolver proxyResolver;
    private final @Nullable Path trustCa;
    private final Set<Call> calls = new HashSet<>();
    private @Nullable Tls tls;
    private boolean closed;

    Client(Context context, EgressSettings settings, Clock clock, Resolver resolver, Sockets sockets) {
        this.context = (ContextInternal) context;
        this.loop = this.context.nettyEventLoop();
        this.clock = clock;
        this.resolver = resolver;
        this.sockets = sockets;
        this.idle = new IdleConnections(loop, clock, IdleConnections.CAPACITY);
        this.proxy = settings.proxy() == null ? null : Proxy.parse(settings.proxy());
        this.proxyResolver = new Resolver(NameLookup.ofOperator(context, settings), Guard.OPEN, clock);
        this.trustCa = settings.trustCa();
    }

    /** Fails only with a {@link Failure}. */
    Future<Reply> call(Request request, Deadline deadline) {
        if (closed) {
            return failLater(new Failure(AttemptError.INTERRUPTED, null));
        }
        Call call = new Call(this, request, deadline);
        calls.add(call);
        return call.start();
    }

    <T> Future<T> failLater(Failure failure) {
        Promise<T> later = Promise.promise();
        loop.execute(() -> later.fail(failure));
        return later.future();
    }

    void ended(Call call) {
        calls.remove(call);
    }

    Tls tls() {
        if (tls == null) {
            tls = new Tls(context, trustCa, clock);
        }
        return tls;
    }

    /** Empty without a proxy. */
    Future<List<InetSocketAddress>> proxyAddresses() {
        if (proxy == null) {
            return Future.succeededFuture(List.of());
        }
        int port = proxy.port;
        return proxyResolver
                .resolve(proxy.host)
                .map(all ->
                        all.stream().map(ip -> new InetSocketAddress(ip, port)).toList())
                .recover(unresolved -> Future.failedFuture(Proxy.unavailable("DNS")));
    }

    /** Callable from any thread. Requests still under way end as interrupted. */
    Future<Void> close() {
        Promise<Void> done = Promise.promise();
        context.runOnContext(now -> {
            closed = true;
            List.copyOf(calls).forEach(call -> call.abort(new Failure(AttemptError.INTERRUPTED, null)));
            idle.close();
            // Behind the failures that were just queued.
            loop.execute(done::complete);
        });
        return done.future();
    }
}
