package com.veni.webhooks.egress;

import com.veni.webhooks.core.AttemptError;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.util.concurrent.ScheduledFuture;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/**
 * Opens one connection to whichever of a name's checked addresses answers first. The next address is tried when one
 * fails, or alongside it when it stays silent.
 */
@SuppressWarnings("FutureReturnValueIgnored") // nothing waits for a close
final class Dial {
    private static final long HEAD_START_MILLIS = 300;
    private static final int MAX_AT_ONCE = 4;

    /**
     * One way to the receiver.
     *
     * @param hop the receiver's address itself, or the proxy's
     * @param named whether the handshake names the host (SNI)
     */
    private record Path(int rank, InetAddress receiver, InetSocketAddress hop, boolean named) {}

    private record Leg(Path path, Channel channel) {}

    private final Client client;
    private final Route route;
    private final Promise<Connection> result = Promise.promise();
    private final Deque<Path> untried = new ArrayDeque<>();
    private final Deque<Leg> racing = new ArrayDeque<>();
    private final long proxyAnswersAtStart;
    private @Nullable SSLContext tls;
    private @Nullable ScheduledFuture<?> headStart;
    private @Nullable Failure failure;
    private int failureRank = Integer.MAX_VALUE;
    private boolean started;

    Dial(Client client, Route route) {
        this.client = client;
        this.route = route;
        this.proxyAnswersAtStart = client.proxy == null ? 0 : client.proxy.answers();
    }

    Future<Connection> start(List<InetAddress> addresses) {
        Route.Identity identity = route.identity();
        Future<?> prepared = identity == null
                ? Future.succeededFuture()
                : client.tls().contextOf(identity).map(context -> tls = context);
        prepared.compose(ready -> client.proxyAddresses())
                .map(proxies -> {
                    for (InetAddress address : addresses) {
                        var hops = proxies.isEmpty() ? List.of(new InetSocketAddress(address, route.port())) : proxies;
                        hops.forEach(hop -> untried.add(new Path(untried.size(), address, hop, true)));
                    }
                    started = true;
                    tryNext();
                    return null;
                })
                .onFailure(result::tryFail);
        return result.future();
    }

    /** Whose fault it is that there is still no connection. */
    Failure blame(Failure timeout) {
        // A silent proxy and a silent receiver behind it look alike, unless the proxy has answered others meanwhile.
        if (client.proxy != null && client.proxy.answers() == proxyAnswersAtStart) {
            return Proxy.unavailable(timeout.detail);
        }
        return started ? timeout : new Failure(AttemptError.INTERNAL_ERROR, "TLS set-up");
    }

    void abort(Failure reason) {
        result.tryFail(reason);
        stopRace();
    }

    private void tryNext() {
        cancelHeadStart();
        if (result.future().isComplete()) {
            return;
        }
        Path path = untried.poll();
        if (path == null) {
            if (racing.isEmpty()) {
                result.tryFail(failure);
            }
            return;
        }
        if (racing.size() == MAX_AT_ONCE) {
            racing.removeLast().channel().close();
        }
        ChannelFuture connecting = client.sockets.connect(path.hop());
        if (connecting.cause() != null) {
            // There may be no socket at all, and then its listeners would run on another thread.
            failed(path.rank(), connectFailure(connecting.cause()));
            return;
        }
        Leg leg = new Leg(path, connecting.channel());
        racing.add(leg);
        if (!untried.isEmpty()) {
            headStart = client.loop.schedule(this::tryNext, HEAD_START_MILLIS, TimeUnit.MILLISECONDS);
        }
        Promise<Void> connected = Promise.promise();
        connected
                .future()
                .compose(up -> tunnel(leg))
                .onFailure(cause -> lost(leg, path.rank(), Failure.of(cause)))
                .compose(through -> racing.contains(leg) ? won(leg) : Future.failedFuture(unreachable()))
                .onComplete(this::opened, cause -> handshakeFailed(leg, NetworkErrors.onConnection(cause)));
        connecting.addListener(
                done -> connected.complete(null, done.isSuccess() ? null : connectFailure(done.cause())));
    }

    private Future<Void> tunnel(Leg leg) {
        return client.proxy == null
                ? Future.succeededFuture()
                : client.proxy.tunnel(
                        leg.channel(), new InetSocketAddress(leg.path().receiver(), route.port()), unreachable());
    }

    private Future<Connection> won(Leg winner) {
        racing.remove(winner);
        // The others get their turn again should the handshake fail.
        racing.descendingIterator().forEachRemaining(loser -> untried.addFirst(loser.path()));
        stopRace();
        racing.add(winner);
        Connection connection =
                new Connection(winner.channel(), route, winner.path().receiver());
        return tls == null
                ? Future.succeededFuture(connection)
                : client.tls()
                        .handshake(winner.channel(), tls, route, winner.path().named())
                        .map(connection);
    }

    private void opened(Connection connection) {
        racing.clear();
        if (!result.tryComplete(connection)) {
            connection.close();
        }
    }

    private void handshakeFailed(Leg leg, Failure reason) {
        Path path = leg.path();
        // Shared hosts need the name even if it has an underscore, but servers on Java refuse such a name outright.
        if (reason.error == AttemptError.TLS_FAILED
                && path.named()
                && route.host().contains("_")) {
            untried.addFirst(new Path(path.rank(), path.receiver(), path.hop(), false));
            lost(leg, path.rank(), reason);
        } else {
            // A refused handshake says more than any address that could not be reached.
            lost(leg, -1, reason);
        }
    }

    private void lost(Leg leg, int rank, Failure reason) {
        if (racing.remove(leg)) {
            leg.channel().close();
            failed(rank, reason);
        }
    }

    /** The first address's failure is the one to report: the later ones may be IPv6, which many hosts cannot use. */
    private void failed(int rank, Failure reason) {
        if (rank < failureRank) {
            failureRank = rank;
            failure = reason;
        }
        tryNext();
    }

    private void stopRace() {
        cancelHeadStart();
        List<Leg> legs = List.copyOf(racing);
        racing.clear();
        legs.forEach(leg -> leg.channel().close());
    }

    private void cancelHeadStart() {
        if (headStart != null) {
            headStart.cancel(false);
            headStart = null;
        }
    }

    private Failure connectFailure(Throwable cause) {
        return NetworkErrors.onConnect(cause, client.proxy == null ? unreachable() : Proxy.unavailable(null));
    }

    private Failure unreachable() {
        return new Failure(AttemptError.CONNECTION_FAILED, route.host() + ":" + route.port());
    }
}
