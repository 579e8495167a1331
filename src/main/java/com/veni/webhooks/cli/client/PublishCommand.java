package com.veni.webhooks.cli.client;

import com.veni.webhooks.cli.terminal.Failure;
import com.veni.webhooks.cli.terminal.Input;
import com.veni.webhooks.core.Json;
import com.veni.webhooks.core.Limits;
import com.veni.webhooks.core.event.EventRequest;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(
        name = "publish",
        description = "Publish one event, or a JSON Lines file of them.",
        customSynopsis = {"veni publish EVENT --data JSON [OPTIONS]", "   or: veni publish --file FILE [OPTIONS]"},
        sortOptions = false)
public final class PublishCommand implements Callable<Integer> {
    @Parameters(arity = "0..1", paramLabel = "EVENT", description = "The event's name, such as order.created.")
    private @Nullable String name;

    @Option(
            names = "--data",
            paramLabel = "JSON",
            description = "The event's data; or @FILE, or @- for standard input.")
    private @Nullable String data;

    @Option(names = "--restaurant", paramLabel = "ID", description = "The restaurant that it concerns.")
    private @Nullable String restaurant;

    @Option(names = "--partner", paramLabel = "ID", description = "The partner that it concerns.")
    private @Nullable String partner;

    @Option(names = "--external-ref", paramLabel = "REF", description = "An order reference to search by.")
    private @Nullable String externalRef;

    @Option(names = "--ordering-key", paramLabel = "KEY", description = "For ordered subscriptions.")
    private @Nullable String orderingKey;

    @Option(names = "--idempotency-key", paramLabel = "KEY", description = "Makes a repeat within 24 hours harmless.")
    private @Nullable String idempotencyKey;

    @Option(
            names = "--file",
            paramLabel = "FILE",
            description = "A publish request on each line; - for standard input. Within 24 hours, a line that was"
                    + " published before counts as accepted and is not sent again.")
    private @Nullable String file;

    @Option(names = "--run", paramLabel = "NAME", description = "With --file: a new name sends the same lines anew.")
    private @Nullable String run;

    @Option(
            names = "--retry-for",
            paramLabel = "DURATION",
            description = "How long to keep trying a service that is busy or out of reach. Default: 30s.")
    private Duration patience = Duration.ofSeconds(30);

    @Mixin
    private Remote remote = new Remote();

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (file == null) {
            return publishOne();
        }
        if (Stream.of(name, data, restaurant, partner, externalRef, orderingKey, idempotencyKey)
                .anyMatch(Objects::nonNull)) {
            throw Failure.usage(
                    "With --file, each line names its own event, data and owners. Leave those options out.");
        }
        try (InputStream in = Input.open(file)) {
            return new FilePublisher(publisher(), Objects.requireNonNullElse(run, "")).publish(in);
        }
    }

    private int publishOne() throws IOException, InterruptedException {
        if (name == null || data == null || run != null) {
            throw Failure.usage("Give an event's name and --data, or else --file, which alone takes --run.");
        }
        byte[] json = Json.utf8(Input.textOrFile(data, Limits.EVENT_BYTES));
        EventRequest event = new EventRequest(name, json, restaurant, partner, externalRef, null, orderingKey);
        // Anything but one whole value would change the request around it.
        if (event.tree().isMissingNode()) {
            throw Failure.usage("--data is empty. Give JSON, such as '{}'.");
        }
        String key =
                Objects.requireNonNullElse(idempotencyKey, UUID.randomUUID().toString());
        try {
            JsonNode receipt = publisher().post("events", Publisher.encode(event, () -> key));
            remote.out.result(
                    receipt,
                    "Accepted as " + receipt.path("id").asString() + ". Deliveries: "
                            + receipt.path("deliveries").size() + ".");
            return ExitCode.OK;
        } catch (ApiClient.Problem problem) {
            if (problem.passing()) {
                remote.out.remark(
                        "The event may have been accepted. To try again safely, add --idempotency-key " + key);
            }
            throw problem;
        }
    }

    private Publisher publisher() {
        return new Publisher(remote.api(), patience, remote.out);
    }
}
