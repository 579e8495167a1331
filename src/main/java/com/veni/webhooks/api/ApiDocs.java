package com.veni.webhooks.api;

import com.google.common.io.Resources;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.ext.web.Router;

/** The OpenAPI document and the page that shows it, all from the jar. */
final class ApiDocs {
    /** The version is that of the dependency in pom.xml. */
    private static final String SWAGGER_UI = "META-INF/resources/webjars/swagger-ui/5.35.1/";

    /** People paste tokens into this page, so it may load and call nothing but this service. */
    private static final String POLICY =
            "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; frame-ancestors 'none'";

    private ApiDocs() {}

    static void declare(Router router) {
        serve(router, "/openapi.json", "openapi.json", "application/json");
        // The page's links are relative, so that it works under a public URL with a path.
        router.get("/docs/").handler(http -> http.redirect("../docs"));
        serve(router, "/docs", "api-docs/index.html", "text/html; charset=utf-8");
        serve(router, "/docs/start.js", "api-docs/start.js", "text/javascript; charset=utf-8");
        serve(
                router,
                "/docs/swagger-ui-bundle.js",
                SWAGGER_UI + "swagger-ui-bundle.js",
                "text/javascript; charset=utf-8");
        serve(router, "/docs/swagger-ui.css", SWAGGER_UI + "swagger-ui.css", "text/css; charset=utf-8");
    }

    /** Reads the file at each request, which is rare, so that it takes no memory in between. */
    private static void serve(Router router, String path, String resource, String type) {
        router.get(path)
                .handler(http -> http.vertx()
                        .executeBlocking(
                                () -> Resources.toByteArray(Resources.getResource(ApiDocs.class, "/" + resource)))
                        .onFailure(http::fail)
                        .onSuccess(bytes -> http.response()
                                .putHeader(HttpHeaders.CONTENT_TYPE, type)
                                .putHeader("Content-Security-Policy", POLICY)
                                .end(Buffer.buffer(bytes))));
    }
}
