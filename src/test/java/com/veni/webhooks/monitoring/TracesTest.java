package com.veni.webhooks.monitoring;

import static com.veni.webhooks.testing.Eventually.eventually;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import com.sun.net.httpserver.HttpServer;
import com.veni.webhooks.testing.Api;
import com.veni.webhooks.testing.Database;
import com.veni.webhooks.testing.Hook;
import com.veni.webhooks.testing.Installation;
import com.veni.webhooks.testing.Json;
import com.veni.webhooks.testing.Owner;
import com.veni.webhooks.testing.Receiver;
import com.veni.webhooks.testing.Service;
import com.veni.webhooks.testing.SteppedClock;
import io.opentelemetry.proto.collector.trace.v1.ExportTraceServiceRequest;
import io.opentelemetry.proto.common.v1.KeyValue;
import io.opentelemetry.proto.trace.v1.Span;
import io.opentelemetry.proto.trace.v1.Status;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class TracesTest {
    private static final String TRACE = "0123456789abcdef0123456789abcdef";
    private static final String PARENT = "00aa11bb22cc33dd";
    private static final String SAMPLED = "00-" + TRACE + "-" + PARENT + "-01";

    private final List<Span> spans = new CopyOnWriteArrayList<>();
    private final Installation installation = Installation.on(Database.SQLITE);
    private final Receiver receiver = new Receiver();
    private HttpServer collector;

    @BeforeEach
    void startCollector() throws IOException {
        collector = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        collector.createContext("/v1/traces", exchange -> {
            ExportTraceServiceRequest.parseFrom(exchange.getRequestBody()).getResourceSpansList().stream()
                    .flatMap(resource -> resource.getScopeSpansList().stream())
                    .forEach(scope -> spans.addAll(scope.getSpansList()));
            exchange.sendResponseHeaders(200, -1);
            exchange.close();
        });
        collector.start();
        installation.with(
                "--otlp-url=http://127.0.0.1:" + collector.getAddress().getPort());
    }

    @AfterEach
    void close() {
        installation.close();
        receiver.close();
        collector.stop(0);
    }

    @Test
    void everyAttemptJoinsThePublishersTraceAlsoAfterARestart() throws Exception {
        var clock = new SteppedClock();
        Service service = installation.start(clock, new Random(1));
        Owner owner = service.admin().newRestaurant();
        Hook hook = owner.subscribe(receiver.answer(503, 200).url() + "?token=gizli");
        String delivery = Json.text(
                Json.parse(post(owner.api(), "events", owner.event("order.ready", "\"gizli\""), SAMPLED)),
                "deliveries/0/id");
        hook.awaitStatus(delivery, "failed");

        service.restart();
        clock.advance(Duration.ofMinutes(1));

        eventually(() -> assertThat(spans)
                .map(Span::getName)
                .containsExactly("publish order.ready", "attempt order.ready", "attempt order.ready"));
        assertThat(spans).allSatisfy(span -> {
            assertThat(hex(span.getTraceId())).isEqualTo(TRACE);
            assertThat(hex(span.getParentSpanId())).isEqualTo(PARENT);
            assertThat(span.toString()).doesNotContain("gizli");
        });
        assertThat(spans.get(1).getStatus().getCode()).isEqualTo(Status.StatusCode.STATUS_CODE_ERROR);
        assertThat(attributes(spans.get(1)))
                .containsEntry("http.response.status_code", "503")
                .containsEntry("error.type", "http_status");
        assertThat(attributes(spans.get(2)))
                .containsEntry("veni.delivery.id", delivery)
                .containsEntry("veni.subscription.id", hook.id())
                .containsEntry("veni.attempt", "2")
                .containsEntry("veni.delivery.status", "delivered");
        assertThat(receiver.requests()).allMatch(request -> request.header("traceparent") == null);
    }

    @Test
    void anUnsampledOrMalformedContextCostsNoEventAndMakesNoSpan() throws Exception {
        Service service = installation.start();
        Owner owner = service.admin().newRestaurant();
        Hook hook = owner.subscribe(receiver);
        for (String context : List.of(SAMPLED.replace("d-01", "d-00"), SAMPLED.replace(TRACE, "0".repeat(32)), "?")) {
            post(owner.api(), "events", owner.event("order.created", "{}"), context);
        }
        owner.publish();
        String event = owner.event("order.ready", "{}");
        post(owner.api(), "events/batch", "{\"events\":[" + event + "," + event + "]}", SAMPLED);
        hook.awaitCount("delivered", 6);

        service.close();

        eventually(() ->
                assertThat(spans).hasSize(4).allMatch(span -> span.getName().endsWith("order.ready")));
    }

    @Test
    void withTracesOffTheContextIsNotKept() throws Exception {
        Owner owner = installation.without("--otlp-url").start().admin().newRestaurant();

        post(owner.api(), "events", owner.event("order.created", "{}"), SAMPLED);

        try (var connection = installation.connect();
                var sql = connection.createStatement();
                var counts = sql.executeQuery("select count(*), count(traceparent) from events")) {
            assertThat(List.of(counts.getInt(1), counts.getInt(2))).containsExactly(1, 0);
        }
    }

    private static String post(Api api, String path, String body, String traceparent) throws Exception {
        var request = HttpRequest.newBuilder(api.uri(path))
                .version(HttpClient.Version.HTTP_1_1)
                .headers("Authorization", "Bearer " + api.token(), "traceparent", traceparent)
                .POST(HttpRequest.BodyPublishers.ofString(body));
        var response = HttpClient.newBuilder()
                .proxy(HttpClient.Builder.NO_PROXY)
                .build()
                .send(request.build(), HttpResponse.BodyHandlers.ofString());
        assertThat(response.statusCode()).isEqualTo(202);
        return response.body();
    }

    private static Map<String, String> attributes(Span span) {
        return span.getAttributesList().stream()
                .collect(toMap(
                        KeyValue::getKey,
                        field -> field.getValue().hasIntValue()
                                ? String.valueOf(field.getValue().getIntValue())
                                : field.getValue().getStringValue()));
    }

    private static String hex(ByteString id) {
        return HexFormat.of().formatHex(id.toByteArray());
    }
}
