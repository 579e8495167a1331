package com.veni.webhooks.core.event;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaException;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SchemaRegistryConfig;
import com.networknt.schema.SpecificationVersion;
import com.networknt.schema.dialect.DefaultDialectRegistry;
import com.networknt.schema.dialect.DialectRegistry;
import com.networknt.schema.path.PathType;
import com.veni.webhooks.core.Json;
import com.veni.webhooks.core.Refusal;
import com.veni.webhooks.core.Texts;
import java.util.Locale;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** Holds an event's data to the JSON Schema of its type. */
public final class Schemas {
    private static final SpecificationVersion DIALECT = SpecificationVersion.DRAFT_2020_12;
    // The standard meta-schemas come from the library's own jar; nothing else may be referred to.
    private static final Pattern BUILT_IN = Pattern.compile("https?://json-schema\\.org/draft[-/][\\w/#-]+");
    private static final LoadingCache<String, Schema> COMPILED =
            Caffeine.newBuilder().maximumSize(1000).build(Schemas::compile);

    private Schemas() {}

    public static void checkSchema(String schema) {
        try {
            Schema compiled = COMPILED.get(schema);
            String dialect = compiled.getSchemaContext().getDialect().getId();
            check(
                    "schema",
                    registry(new DefaultDialectRegistry()).getSchema(SchemaLocation.of(dialect)),
                    compiled.getSchemaNode());
            compiled.validate(Json.MAPPER.createObjectNode());
        } catch (SchemaException | IllegalArgumentException e) {
            throw Refusal.invalid(
                    "schema",
                    "The schema cannot be used, and may refer only to its own parts: %s",
                    Texts.shorten(String.valueOf(e.getMessage()), 200));
        } catch (StackOverflowError e) {
            throw Refusal.invalid("schema", "The schema refers to itself without end. Break the circle.");
        }
    }

    public static void check(String field, String schema, JsonNode data) {
        try {
            check(field, COMPILED.get(schema), data);
        } catch (JacksonException | ArithmeticException e) {
            throw Refusal.invalid(
                    field, "A number is too large or too small for the schema to check. Send it as text.");
        } catch (StackOverflowError | BoundedRegexFormat.TooLarge e) {
            throw Refusal.invalid(
                    field,
                    "The schema cannot check this: it has a circular reference, or the text is too long for its format. Simplify it.");
        }
    }

    private static void check(String field, Schema schema, JsonNode data) {
        var errors = schema.validate(data, run -> run.executionConfig(config -> config.failFast(true)));
        if (!errors.isEmpty()) {
            var first = errors.get(0);
            String path = first.getInstanceLocation().toString().substring(1);
            String missing = "required".equals(first.getKeyword()) ? "." + first.getProperty() : "";
            throw Refusal.invalid(
                    Texts.shorten(field + path + missing, 200),
                    "The value does not fit the schema: %s.",
                    Texts.shorten(first.getMessage(), 200));
        }
    }

    private static Schema compile(String text) {
        Schema schema = registry(BoundedRegexFormat.dialects()).getSchema(Json.MAPPER.readTree(text));
        schema.initializeValidators();
        return schema;
    }

    /** A new one for each schema, so that an {@code $id} in one cannot stand in for another's. */
    private static SchemaRegistry registry(DialectRegistry dialects) {
        SchemaRegistryConfig config = SchemaRegistryConfig.builder()
                .locale(Locale.ENGLISH)
                .pathType(PathType.JSON_PATH)
                .regularExpressionFactory(Regexes::forSchema)
                .build();
        return SchemaRegistry.withDefaultDialect(
                DIALECT,
                registry -> registry.schemaRegistryConfig(config)
                        .dialectRegistry(dialects)
                        .schemaLoader(loader -> loader.fetchRemoteResources(false)
                                .allow(iri -> BUILT_IN.matcher(iri.toString()).matches())));
    }
}
