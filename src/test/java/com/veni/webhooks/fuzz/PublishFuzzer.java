package com.veni.webhooks.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import com.veni.webhooks.core.Json;
import com.veni.webhooks.core.Refusal;
import com.veni.webhooks.core.event.Event;
import com.veni.webhooks.core.event.EventParser;
import com.veni.webhooks.core.event.EventRequest;
import java.util.List;
import java.util.UUID;
import java.util.function.Supplier;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A publish body is refused in words that can be sent, or a receiver gets the data that a tree parser sees in it. */
public final class PublishFuzzer {
    private PublishFuzzer() {}

    public static void fuzzerTestOneInput(byte[] body) {
        check(body, false, () -> List.of(EventParser.one(body)));
        check(body, true, () -> EventParser.batch(body));
    }

    private static void check(byte[] body, boolean batch, Supplier<List<EventRequest>> parse) {
        List<EventRequest> requests;
        try {
            requests = parse.get();
            requests.forEach(EventRequest::fingerprint);
        } catch (Refusal refusal) {
            assertThat(refusal.kind().status).isIn(400, 413, 422);
            assertThat(Json.MAPPER.writeValueAsBytes(refusal.field() + refusal.detail()))
                    .hasSizeLessThan(3000);
            return;
        }
        JsonNode whole = read(Json.utf8(body));
        for (int i = 0; i < requests.size(); i++) {
            EventRequest request = requests.get(i);
            JsonNode given = batch ? whole.get("events").get(i) : whole;
            JsonNode sent = read(
                    new Event("delivery.created", 0, request.data(), request.externalRef(), null).body(new UUID(0, 0)));
            assertThat(sent.get("delivery").toString())
                    .isEqualTo(given.get("data").toString());
            assertThat(sent.get("external_ref").stringValue(null)).isEqualTo(request.externalRef());
        }
    }

    private static JsonNode read(byte[] text) {
        return JsonMapper.shared().readTree(text);
    }
}
