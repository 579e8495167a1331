package com.veni.webhooks.blackbox;

import static com.veni.webhooks.testing.Json.each;
import static com.veni.webhooks.testing.Json.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.veni.webhooks.testing.Api;
import com.veni.webhooks.testing.Database;
import com.veni.webhooks.testing.Hook;
import com.veni.webhooks.testing.Installation;
import com.veni.webhooks.testing.Json;
import com.veni.webhooks.testing.OpenApi;
import com.veni.webhooks.testing.Owner;
import com.veni.webhooks.testing.Received;
import com.veni.webhooks.testing.Receiver;
import com.veni.webhooks.testing.Reply;
import com.veni.webhooks.testing.Service;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** The document against the service. Each reply that any test gets is checked too, by the {@link Api} client. */
class OpenApiTest {
    private static final Installation INSTALLATION = Installation.on(Database.SQLITE);
    private static Service service;

    @BeforeAll
    static void start() {
        service = INSTALLATION.start();
    }

    @AfterAll
    static void stop() {
        INSTALLATION.close();
    }

    @Test
    void everyRouteIsDocumentedAndEveryOperationIsRouted() {
        List<String> routed = service.routes().stream()
                .filter(route ->
                        route.getPath() != null && !route.getPath().matches("/(docs|portal|console|assets)?(/.*)?"))
                .flatMap(route -> route.methods().stream()
                        .map(method -> method + " " + route.getPath().replaceAll(":(\\w+)", "{$1}")))
                .toList();
        List<String> documented = OpenApi.operations().stream()
                .flatMap(operation -> Stream.of("restaurants", "partners")
                        .map(kind -> operation.method() + " " + operation.path().replace("{owner_type}", kind)))
                .distinct()
                .toList();

        assertThat(routed).contains("POST /api/v1/events").containsExactlyInAnyOrderElementsOf(documented);
    }

    @Test
    void everyOperationIsDescribedAndEveryReferenceLeadsSomewhere() {
        List<JsonNode> operations = OpenApi.operations().stream()
                .map(operation -> OpenApi.DOCUMENT.at(operation.pointer()))
                .toList();

        assertThat(each(operations, "operationId")).doesNotContainNull().doesNotHaveDuplicates();
        assertThat(each(operations, "summary")).doesNotContainNull();
        assertThat(each(operations, "description")).doesNotContainNull();
        assertThat(OpenApi.DOCUMENT.findValuesAsString("$ref"))
                .isNotEmpty()
                .noneMatch(
                        reference -> OpenApi.DOCUMENT.at(reference.substring(1)).isMissingNode());
    }

    @Test
    void everyExampleFitsItsSchema() {
        assertThat(OpenApi.DOCUMENT.at("/components/schemas").properties())
                .filteredOn(schema -> schema.getValue().has("examples"))
                .isNotEmpty()
                .allSatisfy(schema -> assertThat(
                                OpenApi.faults("/components/schemas/" + schema.getKey(), example(schema.getKey())))
                        .isEmpty());
    }

    @Test
    void theServiceAcceptsTheExampleOfEveryRequest() {
        Api admin = service.admin();
        Owner owner = admin.newRestaurant();
        Hook hook = owner.subscribe("https://not-yet.test/");

        assertThat(OpenApi.operations())
                .filteredOn(
                        operation -> OpenApi.DOCUMENT.at(operation.pointer()).has("requestBody")
                                && !operation.path().contains("platform"))
                .isNotEmpty()
                .allSatisfy(operation -> {
                    String schema = OpenApi.DOCUMENT
                            .at(operation.pointer() + "/requestBody")
                            .findValue("$ref")
                            .asString();
                    String path = operation
                            .path()
                            .replace("{owner_type}/{owner_id}", owner.path())
                            .replace("{id}", hook.id())
                            .replace("{name}", "order.refunded");
                    Reply reply = admin.send(
                            operation.method(),
                            path,
                            example(schema.substring(schema.lastIndexOf('/') + 1))
                                    .toString());
                    assertThat(reply.status()).as("%s", reply).isBetween(200, 202);
                });
    }

    @Test
    void theCheckNoticesAFieldThatIsMissingWrongOrUndocumented() {
        for (String secret : List.of("{}", "{'secret':1}", "{'secret':'s','more':1}")) {
            assertThat(OpenApi.faults("/components/schemas/Secret", Json.parse(json(secret))))
                    .hasSize(1);
        }
    }

    @Test
    void whatReceiversGetIsAsDocumented() {
        try (var receiver = new Receiver()) {
            Map.of(
                            "event",
                            service.admin().newRestaurant(),
                            "partnerDelivery",
                            service.admin().newPartner())
                    .forEach((name, owner) -> {
                        owner.subscribe(receiver);
                        Received request = receiver.await(owner.publish());

                        String operation = "/webhooks/" + name + "/post";
                        assertThat(OpenApi.faults(
                                        operation + "/requestBody/content/application~1json/schema",
                                        Json.parse(request.body())))
                                .isEmpty();
                        assertThat(OpenApi.DOCUMENT
                                        .at(operation + "/parameters")
                                        .findValuesAsString("$ref"))
                                .map(reference -> request.header(OpenApi.DOCUMENT
                                        .at(reference.substring(1) + "/name")
                                        .asString()))
                                .hasSize(5)
                                .doesNotContainNull();
                    });
        }
    }

    @Test
    void theDocumentAndItsPageAreOpenAndNeedNothingFromOutside() {
        Api stranger = service.admin().as(null);

        Reply page = stranger.get("/docs").expect(200);

        assertThat(stranger.get("/openapi.json").json()).isEqualTo(OpenApi.DOCUMENT);
        assertThat(page.header("Content-Security-Policy")).startsWith("default-src 'self'");
        assertThat(page.body()).doesNotContain("//");
        assertThat(Pattern.compile("(?:src|href)=\"([^\":]+)\"")
                        .matcher(page.body())
                        .results()
                        .map(link -> "/" + link.group(1)))
                .hasSize(4)
                .allSatisfy(asset -> stranger.get(asset).expect(200));
    }

    private static JsonNode example(String schema) {
        return OpenApi.DOCUMENT.requiredAt("/components/schemas/" + schema + "/examples/0");
    }
}
