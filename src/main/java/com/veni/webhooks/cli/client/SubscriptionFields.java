package com.veni.webhooks.cli.client;

import com.veni.webhooks.cli.terminal.Failure;
import com.veni.webhooks.cli.terminal.Input;
import com.veni.webhooks.core.Json;
import com.veni.webhooks.core.Limits;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import tools.jackson.databind.node.ObjectNode;

/** The options that creating and updating a subscription share. */
final class SubscriptionFields {
    @Option(names = "--to", paramLabel = "URL", description = "The receiver's URL.")
    private @Nullable String url;

    @Option(
            names = "--events",
            paramLabel = "NAME",
            split = "\\s*,\\s*",
            splitSynopsisLabel = ",",
            description = "Event names, 'order.*' or '*'.")
    private @Nullable List<String> events;

    @Option(names = "--description", paramLabel = "TEXT", description = "What it is for.")
    private @Nullable String description;

    @Option(names = "--retry-profile", paramLabel = "NAME", description = "fast, standard or none; for the operator.")
    private @Nullable String retryProfile;

    @Option(
            names = "--options",
            paramLabel = "JSON",
            description = "Any other fields, such as '{\"ordered\":true}'; or @FILE, or @- for standard input.")
    private String options = "{}";

    ObjectNode json() throws IOException {
        if (!(Json.tree(Input.textOrFile(options, Limits.REQUEST_BYTES)) instanceof ObjectNode others)) {
            throw Failure.usage("--options takes a JSON object.");
        }
        return others.setAll(new Fields()
                .with("url", url)
                .with("events", events)
                .with("description", description)
                .with("retry_profile", retryProfile)
                .json);
    }
}
