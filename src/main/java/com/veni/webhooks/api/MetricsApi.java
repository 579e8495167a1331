package com.veni.webhooks.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.veni.webhooks.core.registry.Actor;
import com.veni.webhooks.service.Access;
import io.vertx.core.http.HttpHeaders;
import io.vertx.ext.web.Router;
import java.security.MessageDigest;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** {@code GET /metrics}. The token is checked in memory, since it must answer while the database does not. */
public final class MetricsApi {
    private MetricsApi() {}

    public static void declare(Router router, Access access, @Nullable String metricsToken, Supplier<String> scrape) {
        router.get("/metrics").handler(http -> {
            String token = Routes.token(http.request());
            if (token == null || !(same(token, metricsToken) || access.recognize(token) instanceof Actor.Operator)) {
                Problem.send(
                        http.response(),
                        401,
                        "Send the operator's token or VENI_METRICS_TOKEN in the header Authorization: Bearer TOKEN.",
                        null);
                return;
            }
            http.vertx()
                    .executeBlocking(scrape::get, false)
                    .onFailure(http::fail)
                    .onSuccess(text -> http.response()
                            .putHeader(HttpHeaders.CONTENT_TYPE, "text/plain; version=0.0.4; charset=utf-8")
                            .end(text));
        });
    }

    private static boolean same(String given, @Nullable String expected) {
        return expected != null && MessageDigest.isEqual(given.getBytes(UTF_8), expected.getBytes(UTF_8));
    }
}
