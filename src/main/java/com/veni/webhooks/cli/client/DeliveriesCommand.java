package com.veni.webhooks.cli.client;

import com.veni.webhooks.cli.terminal.Failure;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

@Command(name = "deliveries", description = "Search the history, and resend.", synopsisSubcommandLabel = "COMMAND")
public final class DeliveriesCommand {
    @Command(name = "list", description = "List a subscription's deliveries, or for the operator everyone's.")
    void list(
            @Parameters(index = "0", arity = "0..1", paramLabel = "OWNER", description = Routes.OWNER) @Nullable
                    String owner,
            @Parameters(
                            index = "1",
                            arity = "0..1",
                            paramLabel = "SUBSCRIPTION",
                            description = "The subscription's id.")
                    @Nullable
                    String id,
            @Option(
                            names = "--status",
                            paramLabel = "STATUS",
                            description =
                                    "pending, delivering, delivered, failed (to be retried) or exhausted (dead letters).")
                    @Nullable
                    String status,
            @Option(names = "--external-ref", paramLabel = "REF", description = "Only this order reference.") @Nullable
                    String externalRef,
            @Mixin Selection selection,
            @Mixin Pages pages,
            @Mixin Remote remote) {
        Fields query = selection.fields().with("status", status).with("external_ref", externalRef);
        List<String> columns =
                new ArrayList<>(List.of("id", "occurred_at", "event", "external_ref", "status", "attempt_count"));
        String path;
        if (owner == null) {
            path = "deliveries";
            columns.addAll(List.of("owner_type", "owner_id", "subscription_id"));
        } else if (id == null) {
            throw Failure.usage("Give a subscription's id after the owner; 'veni subscriptions list' shows them.");
        } else {
            path = Routes.subscription(owner, id) + "/deliveries";
        }
        pages.print(remote, path, query, columns.toArray(String[]::new));
    }

    @Command(name = "show", description = "Show a delivery with its body and attempts.")
    void show(@Mixin DeliveryArgument delivery, @Mixin Remote remote) {
        ObjectNode found = (ObjectNode) remote.api().call("GET", delivery.path());
        if (remote.out.json()) {
            remote.out.fields(found);
            return;
        }
        Stream<JsonNode> attempts = found.path("attempts").valueStream();
        remote.out.fields(found.without("attempts"));
        remote.out.line("");
        remote.out.line("Attempts:");
        remote.out.table(attempts, "at", "duration_ms", "status_code", "error", "fault", "response_excerpt");
    }

    @Command(name = "resend", description = "Send a delivery again, with the same id and body.")
    void resend(@Mixin DeliveryArgument delivery, @Mixin Remote remote) {
        remote.out.result(remote.api().call("POST", delivery.path() + "/resend"), "Queued the delivery.");
    }

    static final class DeliveryArgument {
        @Mixin
        private SubscriptionArgument subscription = new SubscriptionArgument();

        @Parameters(index = "2", paramLabel = "DELIVERY", description = "The delivery's id.")
        private String id = "";

        String path() {
            return Routes.under(subscription.path() + "/deliveries", id);
        }
    }
}
