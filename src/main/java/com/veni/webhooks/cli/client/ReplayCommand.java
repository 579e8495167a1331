package com.veni.webhooks.cli.client;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;

@Command(name = "replay", description = "Resend a subscription's dead letters, oldest first.")
public final class ReplayCommand implements Runnable {
    @Mixin
    private SubscriptionArgument subscription = new SubscriptionArgument();

    @Mixin
    private Selection selection = new Selection();

    @Option(names = "--dry-run", description = "Only count them.")
    private boolean dryRun;

    @Mixin
    private Remote remote = new Remote();

    @Override
    public void run() {
        Fields body = selection.fields().with("dry_run", dryRun);
        JsonNode answer = remote.api().call("POST", subscription.path() + "/replay", body.json);
        remote.out.result(
                answer, "Dead letters " + (dryRun ? "that match: " : "to be resent: ") + answer.path("count"));
    }
}
