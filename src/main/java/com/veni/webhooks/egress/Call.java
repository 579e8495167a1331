package com.veni.webhooks.egress;

import com.veni.webhooks.core.AttemptError;
import io.netty.util.concurrent.ScheduledFuture;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.net.InetAddress;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One request on its way, from the name to the reply, under one deadline. */
final class Call {
    private final Client client;
    private final Route route;
    private final Deadline deadline;
    private final Promise<Reply> result = Promise.promise();
    private final ScheduledFuture<?> timer;
    /** Dropped as soon as it cannot be needed again, so that a request that hangs does not hold its body. */
    private @Nullable Request request;

    private List<InetAddress> addresses = List.of();
    private @Nullable Dial dial;
    private @Nullable Connection connection;
    private boolean mayHaveLeft;
    private boolean over;

    Call(Client client, Request request, Deadline deadline) {
        this.client = client;
        this.route = request.route();
        this.request = request;
        this.deadline = deadline;
        this.timer = client.loop.schedule(this::expire, deadline.remainingNanos(), TimeUnit.NANOSECONDS);
    }

    Future<Reply> start() {
        client.resolver.resolve(route.host()).onComplete((checked, cause) -> {
            if (cause != null) {
                fail(cause);
            } else if (!over) {
                addresses = checked;
                boolean sole = Objects.requireNonNull(request).kind() == Request.Kind.SOLE_DELIVERY;
                sendOn(sole ? null : client.idle.take(route, checked));
            }
        });
        return result.future();
    }

    void abort(Failure reason) {
        request = null;
        if (connection != null) {
            connection.abort(reason);
        } else if (dial != null) {
            dial.abort(reason);
        } else {
            fail(reason);
        }
    }

    private void sendOn(@Nullable Connection reused) {
        if (reused != null) {
            write(reused);
            return;
        }
        connection = null;
        try {
            dial = new Dial(client, route);
            dial.start(addresses).onComplete(this::connected, this::fail);
        } catch (RuntimeException bug) {
            fail(bug);
        }
    }

    private void connected(Connection fresh) {
        if (!fresh.isOpen()) {
            fail(new Failure(AttemptError.CONNECTION_CLOSED, null));
            return;
        }
        client.idle.watch(fresh);
        write(fresh);
    }

    private void write(Connection chosen) {
        Request outgoing = Objects.requireNonNull(request);
        if (dial != null) {
            request = null;
        }
        connection = chosen;
        mayHaveLeft = true;
        try {
            chosen.send(outgoing, (reply, cause) -> answered(chosen, reply, cause));
        } catch (RuntimeException | OutOfMemoryError bug) {
            abort(Failure.of(bug));
        }
    }

    private void answered(Connection used, @Nullable Reply reply, @Nullable Throwable cause) {
        // The receiver closed a kept connection just as it was reused: without a word, or with a parting 408.
        boolean stale = reply == null ? !used.heard() : reply.status() == 408 && !used.isOpen();
        if (stale && request != null) {
            sendOn(null);
        } else if (reply == null) {
            fail(Objects.requireNonNull(cause));
        } else {
            end();
            if (used.isOpen()) {
                client.idle.put(used);
            }
            result.complete(reply);
        }
    }

    private void expire() {
        Failure timeout = deadline.missed();
        if (addresses.isEmpty()) {
            abort(new Failure(AttemptError.DNS_UNAVAILABLE, route.host()));
        } else {
            abort(connection == null && dial != null ? dial.blame(timeout) : timeout);
        }
    }

    private void fail(Throwable cause) {
        if (!over) {
            end();
            Failure failure = Failure.of(cause);
            // Never on the caller's stack: one who sends the next request on each failure would overflow it.
            client.loop.execute(() -> result.fail(mayHaveLeft ? failure.afterSending() : failure));
        }
    }

    private void end() {
        over = true;
        request = null;
        timer.cancel(false);
        client.ended(this);
    }
}
