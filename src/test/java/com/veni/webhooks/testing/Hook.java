package com.veni.webhooks.testing;

import static com.veni.webhooks.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import tools.jackson.databind.JsonNode;

/** A subscription, handled through {@code api}. The secret is its first. Fields are written as for {@link Owner}. */
public record Hook(Api api, String path, String id, String secret) {
    /** The same subscription through another node or token. */
    public Hook via(Api other) {
        return new Hook(other, path, id, secret);
    }

    public Reply get() {
        return api.get(path).expect(200);
    }

    public Reply patch(String... fields) {
        return api.patch(path, Owner.members(fields));
    }

    /** Calls an action such as {@code disable}, {@code replay} or {@code rotate-secret}. */
    public Reply post(String action, String... fields) {
        return api.post(path + "/" + action, fields.length == 0 ? "" : Owner.members(fields));
    }

    public Reply resend(String deliveryId) {
        return post("deliveries/" + deliveryId + "/resend");
    }

    public Reply delivery(String deliveryId) {
        return api.get(path + "/deliveries/" + deliveryId).expect(200);
    }

    /** The whole history that matches a query such as {@code status=exhausted}, newest first. */
    public List<JsonNode> deliveries(String... query) {
        return api.all(path + "/deliveries" + (query.length == 0 ? "" : "?" + String.join("&", query)));
    }

    public Reply awaitStatus(String deliveryId, String status) {
        return eventually(() -> delivery(deliveryId), reply -> status.equals(reply.text("status")));
    }

    /** Waits until the delivery has this status with this many attempts on record. */
    public Reply awaitStatus(String deliveryId, String status, int attempts) {
        return eventually(
                () -> delivery(deliveryId),
                reply -> status.equals(reply.text("status"))
                        && reply.list("attempts").size() == attempts);
    }

    public void awaitCount(String status, int count) {
        eventually(() ->
                assertThat(deliveries("status=" + status).size()).as(status).isEqualTo(count));
    }

    /** Waits until a field of the subscription has this value. */
    public Reply await(String field, Object value) {
        return eventually(this::get, reply -> String.valueOf(value).equals(reply.text(field)));
    }
}
