package com.veni.webhooks.cli.client;

import com.veni.webhooks.core.Json;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** The fields of a request's body or query. */
final class Fields {
    final ObjectNode json = Json.MAPPER.createObjectNode();

    /** An option that was not given is left out, so that the service's default or the present value holds. */
    Fields with(String name, @Nullable Object value) {
        if (value != null) {
            json.set(name, Json.MAPPER.valueToTree(value));
        }
        return this;
    }
}
