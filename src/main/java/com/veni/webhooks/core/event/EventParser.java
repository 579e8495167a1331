package com.veni.webhooks.core.event;

import com.veni.webhooks.core.Json;
import com.veni.webhooks.core.Limits;
import com.veni.webhooks.core.Refusal;
import com.veni.webhooks.core.Texts;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/** Reads publish requests. It streams, so that {@code data} is cut out of the request and never rewritten. */
public final class EventParser {
    private static final List<String> FIELDS =
            List.of("event", "data", "restaurant_id", "partner_id", "external_ref", "idempotency_key", "ordering_key");
    // The depth limit is on the data, so the wrapping does not count.
    private static final Parsers SINGLE = new Parsers(Limits.JSON_DEPTH + 1);
    private static final Parsers BATCH = new Parsers(Limits.JSON_DEPTH + 3);

    private final byte[] text;
    private final JsonParser json;

    private EventParser(byte[] text, JsonParser json) {
        this.text = text;
        this.json = json;
    }

    public static EventRequest one(byte[] body) {
        return parse(SINGLE, body, EventParser::event);
    }

    public static List<EventRequest> batch(byte[] body) {
        return parse(BATCH, body, EventParser::events);
    }

    public static String fieldOf(int batchIndex) {
        return "events[" + batchIndex + "]";
    }

    public static Refusal tooLarge() {
        return Refusal.of(Refusal.Kind.TOO_LARGE, "An event may have %s bytes. Send less.", Limits.EVENT_BYTES);
    }

    private static <T> T parse(Parsers parsers, byte[] body, Function<EventParser, T> read) {
        byte[] text = Json.utf8(body);
        try (JsonParser json = parsers.of(text)) {
            if (json.nextToken() == null) {
                throw Refusal.of(Refusal.Kind.MALFORMED, "The body is empty. Send a JSON object.");
            }
            T result = read.apply(new EventParser(text, json));
            if (json.nextToken() != null) {
                throw Refusal.of(Refusal.Kind.MALFORMED, "More text follows the JSON object. Send one object.");
            }
            return result;
        } catch (JacksonException e) {
            throw Json.refusal(e);
        }
    }

    private List<EventRequest> events() {
        expectObject();
        List<EventRequest> events = null;
        for (String field = json.nextName(); field != null; field = json.nextName()) {
            if (!field.equals("events")) {
                throw Texts.unknownField(field, List.of("events"));
            }
            if (events != null) {
                throw repeated(field);
            }
            events = json.nextToken() == JsonToken.START_ARRAY ? elements() : List.of();
            json.skipChildren();
        }
        if (events == null || events.isEmpty()) {
            throw Refusal.invalid("events", "Give a list of 1 to %s events.", Limits.BATCH_EVENTS);
        }
        return events;
    }

    private List<EventRequest> elements() {
        List<EventRequest> events = new ArrayList<>();
        while (json.nextToken() != JsonToken.END_ARRAY) {
            if (events.size() == Limits.BATCH_EVENTS) {
                throw Refusal.invalid("events", "Give a list of 1 to %s events.", Limits.BATCH_EVENTS);
            }
            try {
                events.add(event());
            } catch (Refusal e) {
                throw e.within(fieldOf(events.size()));
            }
        }
        return events;
    }

    private EventRequest event() {
        expectObject();
        int start = tokenStart();
        byte[] data = null;
        @Nullable String[] texts = new String[FIELDS.size()];
        int seen = 0;
        for (String field = json.nextName(); field != null; field = json.nextName()) {
            int index = FIELDS.indexOf(field);
            if (index < 0) {
                throw Texts.unknownField(field, FIELDS);
            }
            if ((seen & (1 << index)) != 0) {
                throw repeated(field);
            }
            seen |= 1 << index;
            if (json.nextToken() == JsonToken.VALUE_NULL) {
                continue;
            }
            if (field.equals("data")) {
                data = raw();
            } else {
                texts[index] = text(field);
            }
        }
        if (position() - start > Limits.EVENT_BYTES) {
            throw tooLarge();
        }
        String name = texts[0];
        if (name == null || data == null) {
            throw Refusal.invalid(name == null ? "event" : "data", "This field is required.");
        }
        return new EventRequest(name, data, texts[2], texts[3], texts[4], texts[5], texts[6]);
    }

    private byte[] raw() {
        int start = tokenStart();
        json.skipChildren().finishToken();
        return Arrays.copyOfRange(text, start, position());
    }

    /** Ids and keys are often numbers in the publisher's own database: 42 is the same as "42". */
    private String text(String field) {
        if (!json.hasToken(JsonToken.VALUE_STRING) && !json.hasToken(JsonToken.VALUE_NUMBER_INT)) {
            throw Refusal.invalid(field, "Give text or a whole number.");
        }
        // An owner's id from a padded column would otherwise be accepted and reach nobody.
        String given = field.endsWith("_id") ? json.getString().strip() : json.getString();
        return Texts.line(field, given, Limits.SHORT_TEXT);
    }

    private void expectObject() {
        if (!json.hasToken(JsonToken.START_OBJECT)) {
            throw Refusal.of(Refusal.Kind.INVALID, "Give a JSON object.");
        }
    }

    private int tokenStart() {
        return (int) json.currentTokenLocation().getByteOffset();
    }

    private int position() {
        return (int) json.currentLocation().getByteOffset();
    }

    private static Refusal repeated(String field) {
        return Refusal.invalid(field, "This field is given twice. Give it once.");
    }
}
