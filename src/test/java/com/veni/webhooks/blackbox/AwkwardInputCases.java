package com.veni.webhooks.blackbox;

import static org.assertj.core.api.Assertions.assertThat;

import com.veni.webhooks.testing.Hook;
import com.veni.webhooks.testing.Json;
import com.veni.webhooks.testing.OpenApi;
import com.veni.webhooks.testing.Reply;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Awkward values in every parameter and field that the OpenAPI document names. None may make the service fail. */
abstract class AwkwardInputCases extends Cases {
    private static final List<String> IN_URLS = List.of(
            "%00",
            "a%0Ab",
            "%FF",
            "%ED%A0%BD",
            "%27%22%25_%5C",
            "-1",
            "99999999999999999999",
            "0000-01-01T00:00:00%2B18:00",
            "9999-12-31T23:59:59-18:00",
            "gAAAAAAAAACAAAAAAAAAAA",
            "00000000-0000-0000-0000-000000000000",
            "ffffffff-ffff-7fff-bfff-ffffffffffff",
            "x" + "%F0%9F%98%80".repeat(200));
    private static final List<String> IN_BODIES = Stream.of(
                    "null",
                    "''",
                    "'a\\u0000b'",
                    "'\\ud83d'",
                    "'%s'",
                    "'" + "😀".repeat(120) + "'",
                    "-1",
                    "0.5",
                    "1e99999999",
                    "1e9999999999",
                    "[null]",
                    "['\\u0000']",
                    "{'\\u0000\\ud83d':'\\u0000'}")
            .map(value -> value.replace('\'', '"'))
            .toList();

    private Hook hook;

    @BeforeEach
    void subscribe() {
        startOwn();
        hook = restaurant.subscribe(receiver);
    }

    @Test
    void inPathsAndQueries() {
        String delivery = restaurant.publish();
        var replies = new ArrayList<Reply>();

        for (OpenApi.Operation operation : operations()) {
            for (String value : IN_URLS) {
                for (JsonNode parameter : parameters(operation)) {
                    String name = parameter.get("name").asString();
                    String path = parameter.get("in").asString().equals("query")
                            ? operation.path() + "?" + name + "=" + value
                            : operation.path().replace("{" + name + "}", value);
                    if (!name.equals("owner_type")) {
                        replies.add(admin.send(
                                operation.method(),
                                filled(path).replace("{delivery_id}", delivery),
                                example(operation).toString()));
                    }
                }
            }
        }

        assertThat(replies)
                .hasSizeGreaterThan(300)
                .filteredOn(reply -> reply.status() >= 500)
                .isEmpty();
    }

    @Test
    void inBodies() {
        var replies = new ArrayList<Reply>();

        for (OpenApi.Operation operation : operations()) {
            for (String field : schema(operation).path("properties").propertyNames()) {
                for (String value : IN_BODIES) {
                    String body =
                            example(operation).put(field, "AWKWARD").toString().replace("\"AWKWARD\"", value);
                    replies.add(admin.send(operation.method(), filled(operation.path()), body));
                }
            }
        }

        assertThat(replies)
                .hasSizeGreaterThan(300)
                .filteredOn(reply -> reply.status() >= 500)
                .isEmpty();
        // Whatever was stored can be read again.
        restart();
        Stream.of("webhooks", "event-types", "restaurants", "audit", "deliveries")
                .forEach(admin::all);
    }

    private static List<OpenApi.Operation> operations() {
        return OpenApi.operations().stream()
                .filter(operation -> operation.path().matches("/api/v1/(?!platform).*"))
                .toList();
    }

    private String filled(String path) {
        return path.replace("{owner_type}", "restaurants")
                .replace("{owner_id}", restaurant.id())
                .replace("{id}", hook.id())
                .replace("{name}", "order.refunded");
    }

    private static List<JsonNode> parameters(OpenApi.Operation operation) {
        return Stream.of(OpenApi.DOCUMENT.get("paths").get(operation.path()), OpenApi.DOCUMENT.at(operation.pointer()))
                .flatMap(holder -> holder.path("parameters").valueStream())
                .map(AwkwardInputCases::resolved)
                .toList();
    }

    private static JsonNode schema(OpenApi.Operation operation) {
        return resolved(OpenApi.DOCUMENT.at(operation.pointer() + "/requestBody/content/application~1json/schema"));
    }

    /** Without the URL that it shows, so that nothing is sent anywhere but to this test's receiver. */
    private ObjectNode example(OpenApi.Operation operation) {
        JsonNode example = schema(operation).at("/examples/0");
        var body = (ObjectNode) (example.isObject() ? example.deepCopy() : Json.parse("{}"));
        return body.has("url") ? body.put("url", receiver.url() + "/" + UUID.randomUUID()) : body;
    }

    private static JsonNode resolved(JsonNode node) {
        return node.has("$ref")
                ? OpenApi.DOCUMENT.at(node.get("$ref").asString().substring(1))
                : node;
    }
}
