package com.veni.webhooks.egress;

import io.netty.channel.EventLoop;
import io.netty.util.concurrent.ScheduledFuture;
import java.net.InetAddress;
import java.time.Clock;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Connections that wait for another request. Busy ones are not here, so those that hang cost the others nothing. */
final class IdleConnections {
    static final int CAPACITY = 4096;
    // Shorter than the time after which routers and load balancers drop a quiet connection without a word.
    private static final long MAX_IDLE_MILLIS = 30_000;

    private final Map<Route, ArrayDeque<Connection>> byRoute = new HashMap<>();
    private final Set<Connection> oldestFirst = new LinkedHashSet<>();
    private final EventLoop loop;
    private final Clock clock;
    private final int capacity;
    private @Nullable ScheduledFuture<?> nextSweep;

    IdleConnections(EventLoop loop, Clock clock, int capacity) {
        this.loop = loop;
        this.clock = clock;
        this.capacity = capacity;
    }

    /** The most recently used connection to an address that the name still has. */
    @Nullable
    Connection take(Route route, List<InetAddress> addresses) {
        ArrayDeque<Connection> stack = byRoute.get(route);
        while (stack != null && !stack.isEmpty()) {
            Connection connection = stack.removeLast();
            oldestFirst.remove(connection);
            if (connection.isOpen() && addresses.contains(connection.address)) {
                return connection;
            }
            connection.close();
        }
        return null;
    }

    void put(Connection connection) {
        connection.idleSince = clock.millis();
        byRoute.computeIfAbsent(connection.route, route -> new ArrayDeque<>()).addLast(connection);
        oldestFirst.add(connection);
        if (oldestFirst.size() > capacity) {
            discard(oldest());
        }
        sweepSoon();
    }

    /** Forgets the connection should the other side close it while it is idle. */
    void watch(Connection connection) {
        connection.onClose(() -> discard(connection));
    }

    private void discard(Connection connection) {
        ArrayDeque<Connection> stack = byRoute.get(connection.route);
        if (stack != null && oldestFirst.remove(connection)) {
            stack.removeFirstOccurrence(connection);
            connection.close();
        }
    }

    void close() {
        List.copyOf(oldestFirst).forEach(this::discard);
    }

    private Connection oldest() {
        return oldestFirst.iterator().next();
    }

    private void sweepSoon() {
        if (nextSweep == null) {
            nextSweep = loop.schedule(this::sweep, 1, TimeUnit.SECONDS);
        }
    }

    private void sweep() {
        nextSweep = null;
        long limit = clock.millis() - MAX_IDLE_MILLIS;
        while (!oldestFirst.isEmpty() && oldest().idleSince <= limit) {
            discard(oldest());
        }
        byRoute.values().removeIf(ArrayDeque::isEmpty);
        if (!byRoute.isEmpty()) {
            sweepSoon();
        }
    }
}
