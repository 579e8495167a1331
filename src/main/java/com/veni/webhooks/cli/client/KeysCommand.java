package com.veni.webhooks.cli.client;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "keys",
        description = "Manage owners' API keys. The platform's keys publish.",
        synopsisSubcommandLabel = "COMMAND")
public final class KeysCommand {
    @Command(name = "list", description = "List an owner's keys.")
    void list(@Mixin OwnerArgument owner, @Mixin Pages pages, @Mixin Remote remote) {
        pages.print(remote, owner.path() + "/keys", new Fields(), "id", "created_at");
    }

    @Command(name = "create", description = "Make a key, which is shown this once.")
    void create(@Mixin OwnerArgument owner, @Mixin Remote remote) {
        remote.show("POST", owner.path() + "/keys");
    }

    @Command(name = "revoke", description = "Revoke a key, and the portal sign-ins made with it.")
    void revoke(
            @Mixin OwnerArgument owner,
            @Parameters(index = "1", paramLabel = "ID", description = "The key's id.") String id,
            @Mixin Remote remote) {
        remote.delete(Routes.under(owner.path() + "/keys", id), "Revoked the key.");
    }
}
