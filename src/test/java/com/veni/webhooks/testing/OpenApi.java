package com.veni.webhooks.testing;

import com.networknt.schema.Schema;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SchemaRegistryConfig;
import com.networknt.schema.SpecificationVersion;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Holds replies to the OpenAPI document: their status, media type and headers, and every field of the body. */
public final class OpenApi {
    public static final JsonNode DOCUMENT = Unchecked.get(OpenApi::read);

    private static final String URI = "urn:veni:openapi";
    private static final Set<String> METHODS = Set.of("get", "put", "post", "patch", "delete");
    private static final List<Operation> OPERATIONS = operations();
    private static final Map<String, Schema> SCHEMAS = new ConcurrentHashMap<>();
    private static final SchemaRegistry REGISTRY = SchemaRegistry.withDefaultDialect(
            SpecificationVersion.DRAFT_2020_12,
            registry -> registry.schemas(Map.of(URI, closed().toString()))
                    .schemaRegistryConfig(SchemaRegistryConfig.builder()
                            .formatAssertionsEnabled(true)
                            .build()));

    /** The method is in upper case, and the path as the document has it. */
    public record Operation(String method, String path, Pattern pattern) {
        public String pointer() {
            return "/paths/" + escape(path) + "/" + method.toLowerCase(Locale.ROOT);
        }
    }

    private OpenApi() {}

    /** Those with fewer parameters come first, as they win where two match. */
    public static List<Operation> operations() {
        return DOCUMENT.get("paths")
                .propertyStream()
                .flatMap(path -> path.getValue().propertyNames().stream()
                        .filter(METHODS::contains)
                        .map(method -> new Operation(
                                method.toUpperCase(Locale.ROOT),
                                path.getKey(),
                                Pattern.compile(path.getKey()
                                        .replace("{owner_type}", "(restaurants|partners)")
                                        .replaceAll("\\{\\w+}", "[^/]+")))))
                .sorted(Comparator.comparing(operation -> operation.path().split("\\{", -1).length))
                .toList();
    }

    /** What is wrong with a value, by the schema at a JSON pointer into the document. */
    public static List<String> faults(String pointer, JsonNode value) {
        String fragment = pointer.replace("{", "%7B").replace("}", "%7D");
        Schema schema =
                SCHEMAS.computeIfAbsent(fragment, key -> REGISTRY.getSchema(SchemaLocation.of(URI + "#" + key)));
        return schema.validate(value).stream().map(Object::toString).toList();
    }

    static void check(String method, String path, Reply reply) {
        Optional<Operation> operation = OPERATIONS.stream()
                .filter(candidate -> candidate.method().equals(method)
                        && candidate.pattern().matcher(path).matches())
                .findFirst();
        if (operation.isPresent()) {
            checkResponse(operation.get().pointer() + "/responses/" + reply.status(), reply);
        } else if (path.startsWith("/api/")) {
            require(reply.status() >= 400, "the operation is missing", reply);
            checkResponse("/components/responses/NotFound", reply);
        }
    }

    private static void checkResponse(String pointer, Reply reply) {
        JsonNode response = DOCUMENT.at(pointer);
        require(!response.isMissingNode(), "this status is not listed", reply);
        if (response.has("$ref")) {
            checkResponse(response.get("$ref").asString().substring(1), reply);
            return;
        }
        for (String header : response.path("headers").propertyNames()) {
            require(reply.header(header) != null, "it promises the header " + header, reply);
        }
        if (!response.has("content")) {
            require(reply.body().isEmpty(), "it promises no body", reply);
            return;
        }
        String type = String.valueOf(reply.header("Content-Type")).split(";", -1)[0];
        require(response.get("content").has(type), "the media type " + type + " is not listed", reply);
        if (type.endsWith("json")) {
            List<String> faults = faults(pointer + "/content/" + escape(type) + "/schema", reply.json());
            require(faults.isEmpty(), faults.toString(), reply);
        }
    }

    private static void require(boolean holds, String otherwise, Reply reply) {
        if (!holds) {
            // No AssertionError, which a waiting test would take for "not yet".
            throw new IllegalStateException("The reply does not fit openapi.json: " + otherwise + ". " + reply);
        }
    }

    /** The document lets later versions add fields. Here, a field that it does not describe is a fault. */
    private static JsonNode closed() {
        var document = (ObjectNode) DOCUMENT.deepCopy();
        document.findParents("properties").forEach(OpenApi::close);
        return document.retain("paths", "webhooks", "components");
    }

    private static void close(JsonNode schema) {
        if (schema.path("type").toString().contains("object") && !schema.has("additionalProperties")) {
            ((ObjectNode) schema).put("additionalProperties", false);
        }
        schema.get("properties").findParents("properties").forEach(OpenApi::close);
    }

    private static String escape(String name) {
        return name.replace("/", "~1");
    }

    private static JsonNode read() throws Exception {
        try (var stream = OpenApi.class.getResourceAsStream("/openapi.json")) {
            return JsonMapper.shared().readTree(stream);
        }
    }
}
