package com.veni.webhooks.core.event;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.veni.webhooks.core.Json;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** An accepted event: all that a delivery's body is made from, and the trace that its attempts belong to. */
@SuppressWarnings("ArrayRecordComponent") // never compared or changed
public record Event(
        String name,
        long createdAt,
        byte[] data,
        @Nullable String externalRef,
        @Nullable String traceparent) {

    /** Whole seconds, as the body states it. */
    public static Instant occurredAt(long createdAt) {
        return Instant.ofEpochSecond(Math.floorDiv(createdAt, 1000));
    }

    /** The same bytes on every call, so bodies are never stored. Names are checked to need no escaping. */
    public byte[] body(UUID delivery) {
        Instant at = occurredAt(createdAt);
        if (EventNames.flat(name)) {
            return around(
                    "{\"event_type\":\"" + name + "\",\"event_id\":\"" + delivery + "\",\"occurred_at\":\"" + at
                            + "\",\"delivery\":",
                    ",\"external_ref\":" + Json.MAPPER.writeValueAsString(externalRef) + "}");
        }
        return around(
                "{\"id\":\"" + delivery + "\",\"event\":\"" + name + "\",\"occurred_at\":\"" + at + "\",\"data\":",
                "}");
    }

    private byte[] around(String before, String after) {
        byte[] head = before.getBytes(UTF_8);
        byte[] tail = after.getBytes(UTF_8);
        return ByteBuffer.allocate(head.length + data.length + tail.length)
                .put(head)
                .put(data)
                .put(tail)
                .array();
    }
}
