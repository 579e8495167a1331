package com.veni.webhooks.cli.receiver;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** A small HTTP server that takes deliveries on any path. */
public final class LocalReceiver implements AutoCloseable {
    private final HttpServer server;
    private final ExecutorService threads = Executors.newCachedThreadPool();

    public interface Handler {
        /** Returns the status to answer with. */
        int take(Captured request) throws IOException, InterruptedException;

        /** Called once the answer has left. */
        default void answered() {}
    }

    public LocalReceiver(InetSocketAddress address, Handler handler) throws IOException {
        server = HttpServer.create(address, 0);
        server.setExecutor(threads);
        server.createContext("/", exchange -> {
            if (serve(exchange, handler)) {
                handler.answered();
            }
        });
        server.start();
    }

    /** By name, since subscriptions take no IP address. */
    public String url() {
        return "http://localhost:" + server.getAddress().getPort() + "/";
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }

    private static boolean serve(HttpExchange exchange, Handler handler) throws IOException {
        try (exchange) {
            byte[] body = exchange.getRequestBody().readNBytes(Captured.MOST_BYTES + 1);
            boolean posted = exchange.getRequestMethod().equals("POST");
            if (!posted || body.length > Captured.MOST_BYTES) {
                exchange.sendResponseHeaders(posted ? 413 : 405, -1);
                return false;
            }
            Map<String, String> headers = new TreeMap<>();
            exchange.getRequestHeaders()
                    .forEach((name, values) -> headers.put(name.toLowerCase(Locale.ROOT), String.join(" ", values)));
            exchange.sendResponseHeaders(handler.take(new Captured(headers, body)), -1);
            return true;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }
}
