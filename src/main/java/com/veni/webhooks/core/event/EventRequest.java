package com.veni.webhooks.core.event;

import com.google.common.hash.Hashing;
import com.veni.webhooks.core.Json;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.cfg.JsonNodeFeature;

/** What a publisher asks for. {@code data} is its JSON, byte for byte. */
@SuppressWarnings("ArrayRecordComponent") // never compared or changed
public record EventRequest(
        String name,
        byte[] data,
        @Nullable String restaurantId,
        @Nullable String partnerId,
        @Nullable String externalRef,
        @Nullable String idempotencyKey,
        @Nullable String orderingKey,
        @Nullable String traceparent) {
    /** A W3C trace context whose last bit says that it is sampled. */
    private static final Pattern SAMPLED = Pattern.compile("00-[0-9a-f]{32}-[0-9a-f]{16}-[0-9a-f][13579bdf]");

    public EventRequest(
            String name,
            byte[] data,
            @Nullable String restaurantId,
            @Nullable String partnerId,
            @Nullable String externalRef,
            @Nullable String idempotencyKey,
            @Nullable String orderingKey) {
        this(name, data, restaurantId, partnerId, externalRef, idempotencyKey, orderingKey, null);
    }

    /** A malformed context is ignored, as its standard asks: it must not cost an event. */
    public EventRequest inTrace(@Nullable String context) {
        return context == null || !SAMPLED.matcher(context).matches()
                ? this
                : new EventRequest(
                        name, data, restaurantId, partnerId, externalRef, idempotencyKey, orderingKey, context);
    }

    /** An event that the service raises itself. */
    public static EventRequest internal(String name, Object data, @Nullable String externalRef) {
        return new EventRequest(name, Json.MAPPER.writeValueAsBytes(data), null, null, externalRef, null, null);
    }

    public EventRequest withOrderingKey(String key) {
        return new EventRequest(name, data, restaurantId, partnerId, externalRef, idempotencyKey, key);
    }

    public JsonNode tree() {
        try {
            return Json.MAPPER.readTree(data);
        } catch (JacksonException | NumberFormatException e) {
            throw Json.refusal(e).within("data");
        }
    }

    /** Equal for requests with the same routing and the same data, however that is spaced or its keys are ordered. */
    public byte[] fingerprint() {
        byte[] canonical = Json.MAPPER
                .writer()
                .with(JsonNodeFeature.WRITE_PROPERTIES_SORTED)
                .writeValueAsBytes(Json.MAPPER
                        .createArrayNode()
                        .add(name)
                        .add(restaurantId)
                        .add(partnerId)
                        .add(externalRef)
                        .add(orderingKey)
                        .add(tree()));
        return Hashing.sha256().hashBytes(canonical).asBytes();
    }
}
