package com.veni.webhooks.core.event;

import com.google.common.hash.Hashing;
import com.veni.webhooks.core.Json;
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
        @Nullable String orderingKey) {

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
