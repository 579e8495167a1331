package com.veni.webhooks.portal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.veni.webhooks.testing.Api;
import com.veni.webhooks.testing.Eventually;
import com.veni.webhooks.testing.Hook;
import com.veni.webhooks.testing.Owner;
import com.veni.webhooks.testing.Reply;
import com.veni.webhooks.testing.Unchecked;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Someone on either site, over plain HTTP: keeps cookies, follows no redirect, and posts forms with their token. */
final class Visitor {
    private static final HttpClient HTTP = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();

    final Map<String, String> cookies = new LinkedHashMap<>();
    final Map<String, String> headers = new LinkedHashMap<>();
    String csrf = "";
    int port;

    Visitor(Api node) {
        port = node.port();
    }

    static String link(Owner owner) {
        return URI.create(owner.api()
                        .post(owner.path() + "/portal-links")
                        .expect(201)
                        .text("url"))
                .getPath();
    }

    static Visitor of(Owner owner) {
        var visitor = new Visitor(owner.api());
        visitor.post(link(owner)).expect(303);
        visitor.get("/portal").expect(200);
        return visitor;
    }

    static Visitor operator(Api admin) {
        var visitor = new Visitor(admin);
        visitor.post("/console/sign-in", "token", admin.token()).expect(303);
        visitor.get("/console").expect(200);
        return visitor;
    }

    static String page(Hook hook) {
        return "/portal/subscriptions/" + hook.id();
    }

    Reply get(String path) {
        return send(request(path).GET());
    }

    /** Names and values in turn. */
    Reply post(String path, String... fields) {
        var body = new StringBuilder("csrf=" + csrf);
        for (int i = 0; i < fields.length; i += 2) {
            body.append('&').append(fields[i]).append('=').append(URLEncoder.encode(fields[i + 1], UTF_8));
        }
        return send(request(path)
                .header("Content-Type", "application/x-www-form-urlencoded")
                .POST(HttpRequest.BodyPublishers.ofString(body.toString())));
    }

    /** Posts, and gets the page that it leads to. */
    String submit(String path, String... fields) {
        return get(post(path, fields).expect(303).header("Location"))
                .expect(200)
                .body();
    }

    private HttpRequest.Builder request(String path) {
        var request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path))
                .timeout(Eventually.PATIENCE);
        headers.forEach(request::header);
        if (!cookies.isEmpty()) {
            request.header(
                    "Cookie", cookies.entrySet().stream().map(Object::toString).collect(Collectors.joining("; ")));
        }
        return request;
    }

    private Reply send(HttpRequest.Builder builder) {
        HttpRequest request = builder.build();
        var response = Unchecked.get(() -> HTTP.send(request, HttpResponse.BodyHandlers.ofString(UTF_8)));
        for (String cookie : response.headers().allValues("Set-Cookie")) {
            String[] parts = cookie.split("[=;]", 3);
            cookies.put(parts[0], parts[1]);
        }
        Matcher token = Pattern.compile("name=\"csrf\" value=\"(\\w+)").matcher(response.body());
        if (token.find()) {
            csrf = token.group(1);
        }
        return new Reply(request.toString(), response.statusCode(), response.headers(), response.body());
    }
}
