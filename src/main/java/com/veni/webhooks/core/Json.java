package com.veni.webhooks.core;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Utf8;
import java.util.Arrays;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonFactoryBuilder;
import tools.jackson.databind.EnumNamingStrategies;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.cfg.JsonNodeFeature;
import tools.jackson.databind.json.JsonMapper;

/** JSON as the API and the database spell it: UTF-8, with snake_case fields and enum values. */
public final class Json {
    // By default, field names from requests would be kept for reuse, however long they are.
    public static final JsonMapper MAPPER = JsonMapper.builder(factory(Limits.JSON_DEPTH + 1)
                    .disable(JsonFactory.Feature.CANONICALIZE_PROPERTY_NAMES)
                    .build())
            .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
            .enumNamingStrategy(EnumNamingStrategies.SNAKE_CASE)
            .enable(JsonNodeFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .build();

    /** The ends of Jackson's messages that speak of its own settings, which the sender cannot change. */
    private static final Pattern PARSER_TALK = Pattern.compile("( \\(start marker| \\(not recognized as|: enable `).*");

    private Json() {}

    /** Parsers for UTF-8 alone, which refuse anything nested deeper than {@code depth}. */
    public static JsonFactoryBuilder factory(int depth) {
        return JsonFactory.builder()
                .disable(JsonFactory.Feature.CHARSET_DETECTION)
                .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
                .streamReadConstraints(StreamReadConstraints.builder()
                        .maxNestingDepth(depth)
                        .maxNameLength(Limits.EVENT_BYTES)
                        .build());
    }

    /** A request's body as a tree. No field may be repeated. */
    public static JsonNode tree(byte[] body) {
        byte[] text = utf8(body);
        try {
            return MAPPER.reader()
                    .with(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                    .readTree(text);
        } catch (JacksonException | NumberFormatException e) {
            throw refusal(e);
        }
    }

    /** The body without its byte-order mark, if it is UTF-8. */
    public static byte[] utf8(byte[] body) {
        if (!Utf8.isWellFormed(body)) {
            throw Refusal.of(Refusal.Kind.MALFORMED, "The body is not valid UTF-8. Encode it as UTF-8.");
        }
        boolean marked = body.length >= 3 && body[0] == (byte) 0xEF && body[1] == (byte) 0xBB && body[2] == (byte) 0xBF;
        return marked ? Arrays.copyOfRange(body, 3, body.length) : body;
    }

    /** Says why a parser gave up. */
    public static Refusal refusal(RuntimeException failure) {
        if (failure instanceof JacksonException e && !(e instanceof StreamConstraintsException)) {
            TokenStreamLocation at = requireNonNullElse(e.getLocation(), TokenStreamLocation.NA);
            return Refusal.of(
                    Refusal.Kind.MALFORMED,
                    "The body is not valid JSON at line %s, column %s: %s",
                    at.getLineNr(),
                    at.getColumnNr(),
                    Texts.shorten(PARSER_TALK.matcher(e.getOriginalMessage()).replaceAll(""), 200));
        }
        return Refusal.of(
                Refusal.Kind.INVALID,
                "JSON may nest %s deep, with numbers of up to 1000 digits. Flatten it, or send the number as text.",
                Limits.JSON_DEPTH);
    }
}
