package com.veni.webhooks.faults;

import com.veni.webhooks.testing.Api;
import com.veni.webhooks.testing.Json;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import tools.jackson.databind.JsonNode;

/** Calls in bulk, for which {@link Api}'s check of every reply against the OpenAPI document is too slow. */
final class Http {
    private static final HttpClient CLIENT = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .executor(Runnable::run)
            .build();

    private Http() {}

    /** A POST if there is a body. A 503 is an {@link IOException}, like no answer; any other refusal fails the round. */
    static JsonNode call(Api node, String path, String body, Duration timeout)
            throws IOException, InterruptedException {
        var request = HttpRequest.newBuilder(node.uri(path))
                .timeout(timeout)
                .header("Authorization", "Bearer " + node.token());
        if (body != null) {
            request.header("Content-Type", "application/json").POST(HttpRequest.BodyPublishers.ofString(body));
        }
        var response = CLIENT.send(request.build(), HttpResponse.BodyHandlers.ofString());
        if (response.statusCode() == 503) {
            throw new IOException("unavailable");
        }
        if (response.statusCode() / 100 != 2) {
            throw new AssertionError(path + " answered " + response.statusCode() + " " + response.body());
        }
        return Json.parse(response.body());
    }
}
