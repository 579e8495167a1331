package com.veni.webhooks.api;

import com.veni.webhooks.core.Json;
import com.veni.webhooks.core.Refusal;
import com.veni.webhooks.core.Texts;
import com.veni.webhooks.service.Patch;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A JSON object from a request. A field that is misspelt or of the wrong type is refused by name. */
final class Fields {
    /** Reads one value that is not null. */
    interface Type<T> {
        T read(String field, JsonNode value);
    }

    static final Type<JsonNode> ANY = (field, value) -> value;
    static final Type<String> TEXT = (field, value) ->
            expect(value.isString(), field, "Give text in quotes.", value).stringValue();
    static final Type<Boolean> FLAG = (field, value) ->
            expect(value.isBoolean(), field, "Give true or false.", value).booleanValue();
    static final Type<Integer> WHOLE = (field, value) -> expect(
                    value.isNumber() && value.canConvertToInt(),
                    field,
                    "Give a whole number, without quotes, of up to nine digits.",
                    value)
            .intValue();
    static final Type<Instant> TIME = (field, value) -> time(field, TEXT.read(field, value));

    private final String prefix;
    private final JsonNode object;

    private Fields(String prefix, JsonNode object, List<String> known) {
        this.prefix = prefix;
        this.object = object;
        for (String name : object.propertyNames()) {
            if (!known.contains(name)) {
                Refusal unknown = Texts.unknownField(name, known);
                throw prefix.isEmpty() ? unknown : unknown.within(prefix.substring(0, prefix.length() - 1));
            }
        }
    }

    /** An empty body is an empty object. */
    static Fields of(byte[] body, String... known) {
        JsonNode tree = Json.tree(body);
        if (!tree.isObject() && !tree.isMissingNode()) {
            throw Refusal.of(Refusal.Kind.INVALID, "Give a JSON object.");
        }
        return new Fields("", tree, List.of(known));
    }

    static <T> Type<T> object(Function<Fields, T> read, String... known) {
        return (field, value) -> read.apply(
                new Fields(field + ".", expect(value.isObject(), field, "Give a JSON object.", value), List.of(known)));
    }

    static <T> Type<List<T>> listOf(Type<T> item) {
        return (field, value) -> expect(value.isArray(), field, "Give a list in square brackets.", value)
                .valueStream()
                .map(element -> item.read(field, element))
                .toList();
    }

    static <E extends Enum<E>> Type<E> oneOf(Class<E> choices) {
        return (field, value) -> Texts.constant(field, choices, TEXT.read(field, value));
    }

    static Instant time(String field, String text) {
        try {
            OffsetDateTime time = OffsetDateTime.parse(text);
            if (time.getYear() >= 0 && time.getYear() <= 9999) {
                return time.toInstant();
            }
        } catch (DateTimeParseException e) {
            // Refused below, like a year that RFC 3339 cannot spell.
        }
        throw Refusal.invalid(field, "Give an RFC 3339 time with its zone, such as 2027-01-31T09:30:00Z.");
    }

    static JsonNode expect(boolean right, String field, String mend, JsonNode value) {
        if (!right) {
            throw Refusal.invalid(field, mend);
        }
        return value;
    }

    <T> @Nullable T optional(String name, Type<T> type) {
        JsonNode value = object.get(name);
        return value == null || value.isNull() ? null : type.read(prefix + name, value);
    }

    <T> T required(String name, Type<T> type) {
        T value = optional(name, type);
        if (value == null) {
            throw Refusal.invalid(prefix + name, "This field is required.");
        }
        return value;
    }

    boolean flag(String name) {
        return Boolean.TRUE.equals(optional(name, FLAG));
    }

    <T> Patch<T> patch(String name, Type<T> type) {
        return object.has(name) ? Patch.of(optional(name, type)) : Patch.absent();
    }
}
