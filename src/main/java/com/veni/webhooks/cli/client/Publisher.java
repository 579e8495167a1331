package com.veni.webhooks.cli.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Bytes;
import com.veni.webhooks.cli.terminal.Output;
import com.veni.webhooks.core.event.EventRequest;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import tools.jackson.databind.JsonNode;

/** Publishes through passing faults. Every event has an idempotency key, so trying again repeats none. */
record Publisher(ApiClient api, Duration patience, Output out) {
    private static final Duration LEAST_WAIT = Duration.ofSeconds(1);

    /** The request's JSON, with its data as it came. The key is used if the event has none of its own. */
    static byte[] encode(EventRequest event, Supplier<String> key) {
        String head = new Fields()
                .with("event", event.name())
                .with("restaurant_id", event.restaurantId())
                .with("partner_id", event.partnerId())
                .with("external_ref", event.externalRef())
                .with("ordering_key", event.orderingKey())
                .with("idempotency_key", Objects.requireNonNullElseGet(event.idempotencyKey(), key))
                .json
                .toString();
        String open = head.substring(0, head.length() - 1) + ",\"data\":";
        return Bytes.concat(open.getBytes(UTF_8), event.data(), new byte[] {'}'});
    }

    JsonNode post(String path, byte[] body) throws InterruptedException {
        Instant deadline = Instant.now().plus(patience);
        for (boolean first = true; ; first = false) {
            try {
                return api.send("POST", path, body);
            } catch (ApiClient.Problem problem) {
                Duration wait = Collections.max(List.of(problem.retryAfter, LEAST_WAIT));
                if (!problem.passing() || Instant.now().plus(wait).isAfter(deadline)) {
                    throw problem;
                }
                if (first) {
                    out.remark(problem.getMessage() + " Trying again for " + patience.toSeconds() + " s.");
                }
                Thread.sleep(wait.toMillis());
            }
        }
    }
}
