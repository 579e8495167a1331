package com.veni.webhooks.api;

import com.veni.webhooks.core.Json;
import com.veni.webhooks.service.Saved;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerResponse;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A status and the record to send as JSON, if there is one. */
record Reply(int status, @Nullable Object body) {
    static final Reply NO_CONTENT = new Reply(204, null);

    static Reply ok(Object body) {
        return new Reply(200, body);
    }

    static <T> Reply saved(Saved<T> saved, Function<T, Object> view) {
        return new Reply(saved.created() ? 201 : 200, view.apply(saved.value()));
    }

    void send(HttpServerResponse response) {
        if (response.ended() || response.closed()) {
            return;
        }
        response.setStatusCode(status);
        if (body == null) {
            response.end();
        } else {
            response.putHeader(
                            HttpHeaders.CONTENT_TYPE,
                            body instanceof Problem ? "application/problem+json" : "application/json")
                    .end(Buffer.buffer(Json.MAPPER.writeValueAsBytes(body)));
        }
    }
}
