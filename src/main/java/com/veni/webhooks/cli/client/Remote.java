package com.veni.webhooks.cli.client;

import com.veni.webhooks.cli.terminal.Failure;
import com.veni.webhooks.cli.terminal.Input;
import com.veni.webhooks.cli.terminal.Output;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of every command that calls the API: where the service is, how to sign in, and how to print. */
final class Remote {
    @Option(
            names = "--url",
            paramLabel = "URL",
            description = "The service (VENI_URL). Default: http://127.0.0.1:8080.")
    private @Nullable String url;

    @Option(
            names = "--token",
            paramLabel = "TOKEN",
            description = "A key, or the operator's token (VENI_TOKEN). Default, without a URL: the local service's.")
    private @Nullable String token;

    @Mixin
    Output out = new Output();

    ApiClient api() {
        Optional<String> givenUrl = Optional.ofNullable(url).or(() -> Input.variable("VENI_URL"));
        // The local operator's token is never sent to a service that someone named.
        String bearer = Optional.ofNullable(token)
                .or(() -> Input.variable("VENI_TOKEN"))
                .or(() -> givenUrl.isEmpty() ? localToken() : Optional.empty())
                .orElseThrow(() -> Failure.usage("No token. Give --token, or set VENI_TOKEN."))
                .strip();
        if (!bearer.matches("[ -~]+")) {
            throw Failure.usage("The token is empty or has characters that no token has. Copy it again.");
        }
        String base = givenUrl.orElse(
                "http://127.0.0.1:" + Input.variable("VENI_PORT").orElse("8080"));
        if (!base.matches("(?i)https?://[^\\s@?#/][^\\s@?#]*")) {
            throw Failure.usage("Give the service's URL in the form https://webhooks.example.com.");
        }
        return new ApiClient(base.replaceFirst("(/api/v1)?/*$", ""), bearer);
    }

    /** Makes a call without a body and prints the answer. */
    void show(String method, String path) {
        out.fields(api().call(method, path));
    }

    void delete(String path, String sentence) {
        api().call("DELETE", path);
        out.result(Map.of("deleted", true), sentence);
    }

    private static Optional<String> localToken() {
        Path file = Path.of(Input.variable("VENI_DATA_DIR").orElse("data"), "admin-token");
        return Input.variable("VENI_ADMIN_TOKEN").or(() -> {
            try {
                return Optional.of(Files.readString(file));
            } catch (IOException e) {
                throw Failure.usage("No token, and " + file + " cannot be read. Give --token, or set VENI_TOKEN.");
            }
        });
    }
}
