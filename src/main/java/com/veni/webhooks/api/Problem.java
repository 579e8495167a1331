package com.veni.webhooks.api;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.veni.webhooks.core.Futures;
import com.veni.webhooks.core.Refusal;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerResponse;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** An RFC 9457 problem document. */
@JsonInclude(JsonInclude.Include.NON_NULL)
record Problem(
        String type,
        String title,
        int status,
        String detail,
        @Nullable String field) {
    private static final Logger LOG = LoggerFactory.getLogger(Problem.class);

    static void send(HttpServerResponse response, int status, String detail, @Nullable String field) {
        if (response.headWritten()) {
            return;
        }
        if (status == 401) {
            response.putHeader("WWW-Authenticate", "Bearer");
        } else if (status == 429 || status == 503) {
            response.putHeader(HttpHeaders.RETRY_AFTER, "1");
        }
        String title = HttpResponseStatus.valueOf(status).reasonPhrase();
        new Reply(
                        status,
                        new Problem(
                                "about:blank", title, status, field == null ? detail : field + ": " + detail, field))
                .send(response);
    }

    static void send(HttpServerResponse response, Throwable failure) {
        if (Futures.cause(failure) instanceof Refusal refusal) {
            send(response, refusal.kind().status, refusal.detail(), refusal.field());
        } else {
            LOG.error("A request failed", failure);
            send(response, 500, "The service failed. Its log has the cause.", null);
        }
    }
}
