package com.veni.webhooks.faults;

import com.veni.webhooks.testing.Api;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** Publishes over HTTP as the manual says: after a 503 or no answer, again with the same keys, to the next node. */
final class ApiWayIn implements WayIn {
    private static final Duration TIMEOUT = Duration.ofSeconds(4);
    private static final int CALLS_BEFORE_GOING_BACK = 50;

    @Override
    public Publisher publisher(int number, List<Api> nodes) {
        return new Publisher() {
            private int failures;
            private int calls;

            @Override
            public List<List<UUID>> publish(List<Event> events) throws IOException, InterruptedException {
                failures = ++calls % CALLS_BEFORE_GOING_BACK == 0 ? 0 : failures;
                try {
                    return send(nodes.get((number + failures) % nodes.size()), events);
                } catch (IOException e) {
                    failures++;
                    throw e;
                }
            }
        };
    }

    private static List<List<UUID>> send(Api node, List<Event> events) throws IOException, InterruptedException {
        String json = events.stream().map(Event::jsonWithIdempotencyKey).collect(Collectors.joining(","));
        if (events.size() == 1) {
            return List.of(deliveries(Http.call(node, "events", json, TIMEOUT)));
        }
        return Http.call(node, "events/batch", "{\"events\":[" + json + "]}", TIMEOUT)
                .get("items")
                .valueStream()
                .map(ApiWayIn::deliveries)
                .toList();
    }

    private static List<UUID> deliveries(JsonNode receipt) {
        return receipt.get("deliveries")
                .valueStream()
                .map(delivery -> UUID.fromString(delivery.get("id").asString()))
                .toList();
    }
}
