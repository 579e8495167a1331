package com.veni.webhooks.faults;

import com.sun.net.httpserver.Headers;
import com.veni.webhooks.faults.Endpoint.Kind;
import com.veni.webhooks.faults.Evidence.Arrival;
import com.veni.webhooks.testing.Received;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.http.HttpServerRequest;
import java.time.Instant;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Every endpoint's receiver, on one port and one thread, so that a million requests cost little. */
final class Receivers implements AutoCloseable {
    private static final Pattern NUMBER = Pattern.compile("\"n\":(\\d+)");

    /** What the receiver guide tells receivers to allow. */
    private static final int TIMESTAMP_TOLERANCE_SECONDS = 300;

    private final Vertx vertx = Vertx.vertx(new VertxOptions().setEventLoopPoolSize(1));
    private final Map<Endpoint, String> secrets = new ConcurrentHashMap<>();
    private final Map<Endpoint, BitSet> stumbled = new HashMap<>();
    private final Map<Endpoint, BitSet> taken = new HashMap<>();
    private final List<Arrival> arrivals = new ArrayList<>();
    private final int port = vertx.createHttpServer()
            .requestHandler(request -> request.bodyHandler(body -> receive(request, body.toString())))
            .exceptionHandler(reset -> {})
            .listen(0, "127.0.0.1")
            .await()
            .actualPort();

    String url(Endpoint endpoint) {
        return "http://localhost:" + port + "/" + endpoint.number();
    }

    void verifyWith(Endpoint endpoint, String secret) {
        secrets.put(endpoint, secret);
    }

    synchronized List<Arrival> arrivals() {
        return List.copyOf(arrivals);
    }

    synchronized int count() {
        return arrivals.size();
    }

    /** How many of the deliveries that must arrive have been taken. */
    synchronized long taken() {
        return taken.values().stream().mapToLong(BitSet::cardinality).sum();
    }

    private void receive(HttpServerRequest request, String body) {
        long at = System.nanoTime();
        Endpoint endpoint =
                Restaurant.ENDPOINTS.get(Integer.parseInt(request.path().substring(1)));
        Matcher number = NUMBER.matcher(body);
        int event = number.find() ? Integer.parseInt(number.group(1)) : Integer.MAX_VALUE;
        var headers = new Headers();
        request.headers().forEach(header -> headers.add(header.getKey(), header.getValue()));
        var received = new Received("POST", request.path(), headers, body);
        boolean sound = sound(received, endpoint, event);
        boolean takes = takes(endpoint, event);
        Runnable answer = () -> {
            var id = UUID.fromString(received.deliveryId());
            note(new Arrival(event, endpoint, id, takes, sound, at, System.nanoTime()));
            request.response().setStatusCode(takes ? 200 : 503).end();
        };
        if (endpoint.kind().answerMillis == 0) {
            answer.run();
        } else {
            vertx.setTimer(endpoint.kind().answerMillis, timer -> answer.run());
        }
    }

    private boolean sound(Received received, Endpoint endpoint, int event) {
        long age = Instant.now().getEpochSecond() - Long.parseLong(received.header("X-Veni-Timestamp"));
        return received.body().contains(Event.data(event))
                && received.body().contains(received.deliveryId())
                && Math.abs(age) <= TIMESTAMP_TOLERANCE_SECONDS
                && received.signedWith(secrets.get(endpoint));
    }

    private boolean takes(Endpoint endpoint, int event) {
        BitSet refused = stumbled.computeIfAbsent(endpoint, first -> new BitSet());
        if (endpoint.kind().stumblesOver(event) && !refused.get(event)) {
            refused.set(event);
            return false;
        }
        return endpoint.kind() != Kind.DEAD;
    }

    private synchronized void note(Arrival arrival) {
        arrivals.add(arrival);
        if (arrival.taken() && arrival.endpoint().kind().mustArrive()) {
            taken.computeIfAbsent(arrival.endpoint(), first -> new BitSet()).set(arrival.event());
        }
    }

    @Override
    public void close() {
        vertx.close().await();
    }
}
