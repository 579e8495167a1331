import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.undertow.Undertow;
import io.undertow.server.HttpServerExchange;
import io.undertow.server.handlers.BlockingHandler;
import io.undertow.util.Headers;
import java.io.IOException;
import java.net.URI;
import java.security.GeneralSecurityException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.apache.hc.client5.http.classic.HttpClient;
import org.apache.hc.client5.http.classic.methods.HttpPost;
import org.apache.hc.client5.http.config.ConnectionConfig;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManagerBuilder;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.HttpResponse;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.apache.hc.core5.util.Timeout;

/**
 * The HTTP API in front of the queue, and the signed POST behind it.
 * Subscriptions live in memory and nobody is authenticated, which favours the baseline.
 */
final class Front {
    record Job(String webhook, byte[] body) {}

    private record Webhook(String id, URI url, List<String> events, String secret) {}

    private record Reply(int status, Map<String, ?> body) {}

    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Pattern RESTAURANT = Pattern.compile("/api/v1/restaurants/([^/]+)(/webhooks)?");
    private static final Timeout TIMEOUT = Timeout.ofSeconds(10);

    private final Map<String, Webhook> webhooks = new ConcurrentHashMap<>();
    private final Map<String, List<Webhook>> restaurants = new ConcurrentHashMap<>();
    private final HttpClient client;

    Front(int connections) {
        client = HttpClients.createMinimal(PoolingHttpClientConnectionManagerBuilder.create()
                .setMaxConnTotal(connections)
                .setMaxConnPerRoute(connections)
                .setDefaultConnectionConfig(ConnectionConfig.custom()
                        .setConnectTimeout(TIMEOUT)
                        .setSocketTimeout(TIMEOUT)
                        .build())
                .build());
    }

    /** Makes one attempt. Throws unless the receiver answers 2xx, so that the queue retries. */
    void deliver(String webhookId, byte[] body) {
        Webhook hook = webhooks.get(webhookId);
        String timestamp = Long.toString(Instant.now().getEpochSecond());
        try {
            Mac mac = Mac.getInstance("HmacSHA256");
            mac.init(new SecretKeySpec(hook.secret().getBytes(UTF_8), "HmacSHA256"));
            mac.update((timestamp + ".").getBytes(UTF_8));
            HttpPost post = new HttpPost(hook.url());
            post.setHeader("X-Veni-Timestamp", timestamp);
            post.setHeader("X-Veni-Signature", "v1," + HexFormat.of().formatHex(mac.doFinal(body)));
            post.setEntity(new ByteArrayEntity(body, ContentType.APPLICATION_JSON));
            int status = client.execute(post, HttpResponse::getCode);
            if (status >= 300) throw new IOException("receiver answered " + status);
        } catch (IOException | GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Serves the API. {@code enqueue} must return only once the jobs are on disk. */
    void serve(int port, Consumer<List<Job>> enqueue) {
        Undertow.builder()
                .addHttpListener(port, "127.0.0.1")
                .setWorkerThreads(128)
                .setHandler(new BlockingHandler(exchange -> {
                    Reply reply = route(exchange, enqueue);
                    exchange.setStatusCode(reply.status())
                            .getResponseHeaders()
                            .put(Headers.CONTENT_TYPE, "application/json");
                    byte[] body = JSON.writeValueAsBytes(reply.body());
                    exchange.setResponseContentLength(body.length)
                            .getOutputStream()
                            .write(body);
                }))
                .build()
                .start();
    }

    private Reply route(HttpServerExchange exchange, Consumer<List<Job>> enqueue) throws IOException {
        String method = exchange.getRequestMethod().toString();
        String path = exchange.getRequestPath();
        JsonNode input = JSON.readTree(exchange.getInputStream());
        if (method.equals("POST") && (path.equals("/api/v1/events") || path.equals("/api/v1/events/batch"))) {
            Iterable<JsonNode> events = path.endsWith("/batch") ? input.path("events") : List.of(input);
            List<Job> jobs = new ArrayList<>();
            for (JsonNode event : events) jobs.addAll(jobsFor(event));
            if (!jobs.isEmpty()) enqueue.accept(jobs);
            return new Reply(202, Map.of("deliveries", jobs.size()));
        }
        Matcher match = RESTAURANT.matcher(path);
        if (match.matches()) {
            String id = match.group(1);
            if (method.equals("PUT") && match.group(2) == null) {
                restaurants.putIfAbsent(id, new CopyOnWriteArrayList<>());
                return new Reply(200, Map.of("id", id));
            }
            if (method.equals("POST") && match.group(2) != null && restaurants.containsKey(id)) {
                Webhook hook = new Webhook(
                        UUID.randomUUID().toString(),
                        URI.create(input.path("url").asText()),
                        List.of(JSON.treeToValue(input.path("events"), String[].class)),
                        UUID.randomUUID().toString());
                webhooks.put(hook.id(), hook);
                restaurants.get(id).add(hook);
                return new Reply(201, Map.of("id", hook.id(), "secret", hook.secret()));
            }
        }
        return new Reply(404, Map.of("error", "not found"));
    }

    /** One job for each webhook that wants the event. */
    private List<Job> jobsFor(JsonNode event) throws IOException {
        String type = event.path("event").asText();
        byte[] body = JSON.writeValueAsBytes(JSON.createObjectNode()
                .put("id", UUID.randomUUID().toString())
                .put("event", type)
                .put("occurred_at", Instant.now().toString())
                .set("data", event.get("data")));
        return restaurants.getOrDefault(event.path("restaurant_id").asText(), List.of()).stream()
                .filter(hook -> hook.events().contains(type))
                .map(hook -> new Job(hook.id(), body))
                .toList();
    }
}
