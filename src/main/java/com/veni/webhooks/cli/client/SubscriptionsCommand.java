package com.veni.webhooks.cli.client;

import com.veni.webhooks.cli.terminal.Failure;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

@Command(name = "subscriptions", description = "Manage subscriptions.", synopsisSubcommandLabel = "COMMAND")
public final class SubscriptionsCommand {
    private static final String REPLAY = "Also resend the dead letters of the outage.";

    @Command(name = "list", description = "List an owner's subscriptions, or for the operator everyone's.")
    void list(
            @Parameters(arity = "0..1", paramLabel = "OWNER", description = Routes.OWNER) @Nullable String owner,
            @Option(names = "--disabled", description = "Only the disabled ones.") boolean disabled,
            @Mixin Pages pages,
            @Mixin Remote remote) {
        String path = owner == null ? "webhooks" : Routes.owner(owner) + "/webhooks";
        Fields query = new Fields().with("enabled", disabled ? false : null);
        pages.print(
                remote, path, query, "id", "owner_type", "owner_id", "enabled", "last_delivery_ok", "events", "url");
    }

    @Command(name = "show", description = "Show a subscription and its health.")
    void show(@Mixin SubscriptionArgument subscription, @Mixin Remote remote) {
        remote.show("GET", subscription.path());
    }

    @Command(name = "create", description = "Subscribe a URL (--to) to --events. The secret is shown this once.")
    void create(@Mixin OwnerArgument owner, @Mixin SubscriptionFields fields, @Mixin Remote remote) throws IOException {
        ObjectNode wanted = fields.json();
        if (!wanted.has("url") || !wanted.has("events")) {
            throw Failure.usage("Give the receiver's URL with --to, and its events with --events.");
        }
        remote.out.fields(remote.api().call("POST", owner.path() + "/webhooks", wanted));
    }

    @Command(name = "update", description = "Change the fields that are given.")
    void update(@Mixin SubscriptionArgument subscription, @Mixin SubscriptionFields fields, @Mixin Remote remote)
            throws IOException {
        remote.out.fields(remote.api().call("PATCH", subscription.path(), fields.json()));
    }

    @Command(name = "delete", description = "Delete a subscription.")
    void delete(@Mixin SubscriptionArgument subscription, @Mixin Remote remote) {
        remote.delete(subscription.path(), "Deleted the subscription.");
    }

    @Command(name = "disable", description = "Stop sending. Deliveries go to the dead-letter list meanwhile.")
    void disable(@Mixin SubscriptionArgument subscription, @Mixin Remote remote) {
        remote.show("POST", subscription.path() + "/disable");
    }

    @Command(name = "enable", description = "Start sending again.")
    void enable(
            @Mixin SubscriptionArgument subscription,
            @Option(names = "--replay", description = REPLAY) boolean replay,
            @Mixin Remote remote) {
        remote.out.fields(remote.api().call("POST", subscription.path() + "/enable", Map.of("replay", replay)));
    }

    @Command(name = "enable-all", description = "Undo every automatic disable since a time.")
    void enableAll(
            @Option(
                            names = "--disabled-since",
                            paramLabel = "TIME",
                            required = true,
                            converter = Moment.class,
                            description = Moment.FORMS)
                    String since,
            @Option(names = "--replay", description = REPLAY) boolean replay,
            @Mixin Remote remote) {
        remote.out.fields(
                remote.api().call("POST", "webhooks/enable", Map.of("disabled_since", since, "replay", replay)));
    }

    @Command(name = "rotate-secret", description = "Make a new secret, which is shown this once.")
    void rotateSecret(
            @Mixin SubscriptionArgument subscription,
            @Option(
                            names = "--grace",
                            paramLabel = "DURATION",
                            description = "How long the old secret signs too; 0s revokes it. Default: 24h.")
                    @Nullable
                    Duration grace,
            @Mixin Remote remote) {
        Fields body = new Fields().with("grace_seconds", grace == null ? null : grace.toSeconds());
        remote.out.fields(remote.api().call("POST", subscription.path() + "/rotate-secret", body.json));
    }

    @Command(name = "test", description = "Send the test event. Exits with 1 unless the receiver answers 2xx.")
    int test(@Mixin SubscriptionArgument subscription, @Mixin Remote remote) {
        JsonNode result = remote.api().call("POST", subscription.path() + "/test");
        remote.out.fields(result);
        return result.path("ok").asBoolean() ? ExitCode.OK : Failure.REFUSED;
    }
}
