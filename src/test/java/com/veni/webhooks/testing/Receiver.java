package com.veni.webhooks.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;

/**
 * Records requests and answers as told, with 200 at first. Each receiver is a path on one server that lasts as long
 * as the JVM, so a late retry from a finished test can never reach another test.
 */
public final class Receiver implements AutoCloseable {
    private static final Map<String, Receiver> OPEN = new ConcurrentHashMap<>();
    private static final HttpServer SERVER = Unchecked.get(Receiver::startServer);

    private final String name = UUID.randomUUID().toString();
    private final List<Received> requests = new ArrayList<>();
    private final AtomicInteger inFlight = new AtomicInteger();
    private final AtomicInteger mostInFlight = new AtomicInteger();
    private volatile Function<Received, Answer> script = request -> Answer.of(200);
    private volatile CountDownLatch gate = new CountDownLatch(0);

    public record Answer(int status, Map<String, String> headers, String body) {
        public static Answer of(int status) {
            return of(status, "");
        }

        public static Answer of(int status, String body) {
            return new Answer(status, Map.of(), body);
        }
    }

    public Receiver() {
        OPEN.put(name, this);
    }

    /** More path or a query may be appended. */
    public String url() {
        return url("localhost");
    }

    public String url(String host) {
        return "http://" + host + ":" + SERVER.getAddress().getPort() + "/" + name;
    }

    /** Answers with these statuses in turn, and with the last from then on. */
    public Receiver answer(int... statuses) {
        var turn = new AtomicInteger();
        return answer(request -> Answer.of(statuses[Math.min(turn.getAndIncrement(), statuses.length - 1)]));
    }

    /** The script runs on the request's own thread, and may block. */
    public Receiver answer(Function<Received, Answer> newScript) {
        script = newScript;
        return this;
    }

    /** From now on requests are recorded, but get their answer only after {@link #release()}. */
    public Receiver hold() {
        gate = new CountDownLatch(1);
        return this;
    }

    public void release() {
        gate.countDown();
    }

    /** In the order of arrival. */
    public synchronized List<Received> requests() {
        return List.copyOf(requests);
    }

    public synchronized int count() {
        return requests.size();
    }

    public List<String> deliveryIds() {
        return requests().stream().map(Received::deliveryId).toList();
    }

    /** Waits for at least this many requests, and gives all so far. */
    public List<Received> await(int count) {
        Eventually.eventually(this::count, arrived -> arrived >= count);
        return requests();
    }

    /** Waits for the first request of this delivery. */
    public Received await(String deliveryId) {
        int index = Eventually.eventually(this::deliveryIds, ids -> ids.contains(deliveryId))
                .indexOf(deliveryId);
        return requests().get(index);
    }

    public int inFlight() {
        return inFlight.get();
    }

    public int mostInFlight() {
        return mostInFlight.get();
    }

    @Override
    public void close() {
        OPEN.remove(name);
        release();
    }

    private Answer take(Received request) {
        mostInFlight.accumulateAndGet(inFlight.incrementAndGet(), Math::max);
        try {
            // Chosen before the request shows, so a test that has seen it can change the script for later ones only.
            var currentScript = script;
            var currentGate = gate;
            synchronized (this) {
                requests.add(request);
            }
            Unchecked.run(currentGate::await);
            return currentScript.apply(request);
        } finally {
            inFlight.decrementAndGet();
        }
    }

    private static void handle(HttpExchange exchange) throws IOException {
        try (exchange) {
            var bytes = ByteBuffer.wrap(exchange.getRequestBody().readAllBytes());
            var request = new Received(
                    exchange.getRequestMethod(),
                    exchange.getRequestURI().toString(),
                    exchange.getRequestHeaders(),
                    UTF_8.newDecoder().decode(bytes).toString());
            Receiver receiver = OPEN.get(exchange.getRequestURI().getPath().split("/", -1)[1]);
            Answer answer = receiver == null ? Answer.of(410) : receiver.take(request);
            byte[] body = answer.body().getBytes(UTF_8);
            answer.headers().forEach(exchange.getResponseHeaders()::add);
            exchange.sendResponseHeaders(answer.status(), body.length == 0 ? -1 : body.length);
            if (body.length > 0) {
                exchange.getResponseBody().write(body);
            }
        }
    }

    private static HttpServer startServer() throws IOException {
        // By default the server closes idle connections, which would show up as failures that no test scripted.
        System.setProperty("sun.net.httpserver.maxIdleConnections", "10000");
        System.setProperty("sun.net.httpserver.idleInterval", "3600");
        System.setProperty("sun.net.httpserver.nodelay", "true");
        var server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 1024);
        server.createContext("/", Receiver::handle);
        server.setExecutor(Executors.newCachedThreadPool());
        server.start();
        return server;
    }
}
