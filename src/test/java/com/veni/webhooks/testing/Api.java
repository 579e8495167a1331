package com.veni.webhooks.testing;

import static com.veni.webhooks.testing.Json.json;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import tools.jackson.databind.JsonNode;

/**
 * A client of one node, signed in with one token (or none, if null). A path such as {@code events} is under
 * {@code /api/v1/}; one such as {@code /readyz} is taken as it is. No answer at all is an {@link UncheckedIOException}.
 * Every reply is checked against the {@link OpenApi} document.
 */
public record Api(int port, String token) {
    private static final HttpClient HTTP = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();
    private static final AtomicInteger OWNERS = new AtomicInteger(1000);

    public Api as(String otherToken) {
        return new Api(port, otherToken);
    }

    public Reply get(String path) {
        return send("GET", path, "");
    }

    public Reply post(String path) {
        return send("POST", path, "");
    }

    public Reply post(String path, String body) {
        return send("POST", path, body);
    }

    public Reply put(String path, String body) {
        return send("PUT", path, body);
    }

    public Reply patch(String path, String body) {
        return send("PATCH", path, body);
    }

    public Reply delete(String path) {
        return send("DELETE", path, "");
    }

    public Reply send(String method, String path, String body) {
        return send(method, path, body.getBytes(UTF_8), "application/json");
    }

    public Reply send(String method, String path, byte[] body, String contentType) {
        var request = HttpRequest.newBuilder(uri(path))
                .timeout(Eventually.PATIENCE)
                .method(method, BodyPublishers.ofByteArray(body));
        if (body.length > 0) {
            request.header("Content-Type", contentType);
        }
        if (token != null) {
            request.header("Authorization", "Bearer " + token);
        }
        try {
            var response = HTTP.send(request.build(), BodyHandlers.ofString(UTF_8));
            var reply = new Reply(method + " " + path, response.statusCode(), response.headers(), response.body());
            OpenApi.check(method, response.uri().getRawPath(), reply);
            return reply;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }

    public URI uri(String path) {
        return URI.create("http://127.0.0.1:" + port + (path.startsWith("/") ? "" : "/api/v1/") + path);
    }

    /** The items of every page of a list. */
    public List<JsonNode> all(String path) {
        Reply page = get(path).expect(200);
        var items = new ArrayList<>(page.list("items"));
        while (page.text("next_cursor") != null) {
            String cursor = URLEncoder.encode(page.text("next_cursor"), UTF_8);
            page = get(path + (path.contains("?") ? "&" : "?") + "cursor=" + cursor)
                    .expect(200);
            items.addAll(page.list("items"));
        }
        return items;
    }

    /** A restaurant that no other test knows. Its id is all digits. */
    public Owner newRestaurant() {
        return newOwner("restaurant");
    }

    public Owner newPartner() {
        return newOwner("partner");
    }

    public Owner platform() {
        return new Owner(this, "platform", null);
    }

    private Owner newOwner(String kind) {
        var owner = new Owner(this, kind, String.valueOf(OWNERS.incrementAndGet()));
        Reply reply = put(owner.path(), json("{'name':'Lokanta %s'}", owner.id()));
        if (reply.status() / 100 != 2) {
            throw new AssertionError(reply);
        }
        return owner;
    }
}
