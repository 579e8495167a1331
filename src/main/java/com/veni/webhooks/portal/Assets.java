package com.veni.webhooks.portal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Suppliers;
import com.google.common.io.Resources;
import com.veni.webhooks.core.Ids;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.ext.web.Router;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.Supplier;

/** The styles and scripts of both sites, from the jar. */
final class Assets {
    private static final String CSS = "text/css; charset=utf-8";
    private static final String SCRIPT = "text/javascript; charset=utf-8";

    /** The versions below are those of the dependencies in pom.xml. */
    private static final String WEBJARS = "/META-INF/resources/webjars/";

    private record Loaded(Buffer bytes, String tag) {}

    private Assets() {}

    static void declare(Router router) {
        serve(router, "pico.css", WEBJARS + "picocss__pico/2.1.1/css/pico.min.css", CSS);
        serve(router, "htmx.js", WEBJARS + "htmx.org/2.0.4/dist/htmx.min.js", SCRIPT);
        for (String style : List.of("theme.css", "layout.css", "parts.css", "forms.css", "tables.css")) {
            serve(router, style, "/portal/" + style, CSS);
        }
        serve(router, "site.js", "/portal/site.js", SCRIPT);
        serve(router, "icon.svg", "/portal/icon.svg", "image/svg+xml");
    }

    private static void serve(Router router, String name, String resource, String type) {
        Supplier<Loaded> file = Suppliers.memoize(() -> {
            String text = read(resource);
            return new Loaded(Buffer.buffer(text), '"' + Ids.hash(text).substring(0, 16) + '"');
        });
        router.get("/assets/" + name)
                .handler(http -> http.vertx()
                        .executeBlocking(file::get, false)
                        .onFailure(http::fail)
                        .onSuccess(loaded -> {
                            HttpServerResponse response = http.response()
                                    .putHeader(HttpHeaders.CONTENT_TYPE, type)
                                    .putHeader(HttpHeaders.CACHE_CONTROL, "no-cache")
                                    .putHeader(HttpHeaders.ETAG, loaded.tag());
                            if (http.isFresh()) {
                                response.setStatusCode(304).end();
                            } else {
                                response.end(loaded.bytes());
                            }
                        }));
    }

    static String read(String resource) {
        try {
            return Resources.toString(Resources.getResource(Assets.class, resource), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
