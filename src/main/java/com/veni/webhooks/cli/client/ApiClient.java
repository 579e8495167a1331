package com.veni.webhooks.cli.client;

import com.google.common.primitives.Longs;
import com.veni.webhooks.cli.terminal.Failure;
import com.veni.webhooks.core.Json;
import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import picocli.CommandLine.IExitCodeGenerator;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** Calls the HTTP API. A path is what follows {@code /api/v1/}. */
public final class ApiClient {
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(10);
    // Longer than a test event may take.
    private static final Duration ANSWER_TIMEOUT = Duration.ofMinutes(3);

    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(CONNECT_TIMEOUT)
            .build();
    private final String url;
    private final String token;

    /** An answer other than 2xx, or none at all, for which the status is 0. */
    static final class Problem extends RuntimeException implements IExitCodeGenerator {
        final int status;
        final Duration retryAfter;

        Problem(int status, String message, Duration retryAfter) {
            super(message, null, false, false);
            this.status = status;
            this.retryAfter = retryAfter;
        }

        boolean passing() {
            return status == 0 || status == 429 || status >= 500;
        }

        @Override
        public int getExitCode() {
            return passing() ? Failure.TRY_AGAIN : Failure.REFUSED;
        }
    }

    public ApiClient(String url, String token) {
        this.url = url;
        this.token = token;
    }

    public JsonNode call(String method, String path) {
        return send(method, path, new byte[0]);
    }

    public JsonNode call(String method, String path, Object body) {
        return send(method, path, Json.MAPPER.writeValueAsBytes(body));
    }

    public JsonNode send(String method, String path, byte[] body) {
        HttpRequest request = HttpRequest.newBuilder(URI.create(url + "/api/v1/" + path))
                .method(method, HttpRequest.BodyPublishers.ofByteArray(body))
                .header("Authorization", "Bearer " + token)
                .header("Content-Type", "application/json")
                .timeout(ANSWER_TIMEOUT)
                .build();
        try {
            return read(http.send(request, HttpResponse.BodyHandlers.ofByteArray()));
        } catch (IOException e) {
            String cause = e instanceof ConnectException ? "cannot connect. Is it running?" : e.getMessage();
            throw new Problem(0, "No answer from " + url + ": " + cause, Duration.ZERO);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new Failure(Failure.TRY_AGAIN, "Interrupted.");
        }
    }

    private JsonNode read(HttpResponse<byte[]> response) {
        int status = response.statusCode();
        JsonNode body = jsonOrMissing(response.body());
        if (status == 204 || (status / 100 == 2 && body.isObject())) {
            return body;
        }
        String message = body.hasNonNull("detail")
                ? body.path("detail").asString("")
                : url + " answered " + status + ", and not as this service does. Check the URL.";
        Duration retryAfter = response.headers()
                .firstValue("Retry-After")
                .map(Longs::tryParse)
                .map(Duration::ofSeconds)
                .orElse(Duration.ZERO);
        throw new Problem(status, message, retryAfter);
    }

    /** A proxy in between answers in HTML. */
    private static JsonNode jsonOrMissing(byte[] body) {
        try {
            return Json.MAPPER.readTree(body);
        } catch (JacksonException e) {
            return MissingNode.getInstance();
        }
    }
}
