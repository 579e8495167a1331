package com.veni.webhooks.testing;

import java.net.http.HttpHeaders;
import java.time.Instant;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** An answer of the service. Field paths are like {@code attempts/0/error}. */
public record Reply(String call, int status, HttpHeaders headers, String body) {
    public Reply expect(int expected) {
        if (status != expected) {
            throw new AssertionError("Expected " + expected + ", but " + this);
        }
        return this;
    }

    /** A problem document with this status that mentions each of the words. */
    public Reply expectProblem(int expected, String... words) {
        expect(expected);
        for (String word : words) {
            if (!body.contains(word)) {
                throw new AssertionError("Expected a mention of " + word + ", but " + this);
            }
        }
        return this;
    }

    public JsonNode json() {
        return Json.parse(body);
    }

    public String text(String path) {
        return Json.text(json(), path);
    }

    public int number(String path) {
        return json().requiredAt("/" + path).intValue();
    }

    public boolean flag(String path) {
        return json().requiredAt("/" + path).booleanValue();
    }

    public Instant instant(String path) {
        return Instant.parse(text(path));
    }

    public List<JsonNode> list(String path) {
        return List.copyOf(json().requiredAt("/" + path).values());
    }

    public String header(String name) {
        return headers.firstValue(name).orElse(null);
    }

    @Override
    public String toString() {
        return call + " answered " + status + " " + body.substring(0, Math.min(body.length(), 2000));
    }
}
