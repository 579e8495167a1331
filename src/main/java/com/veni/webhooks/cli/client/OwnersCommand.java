package com.veni.webhooks.cli.client;

import com.veni.webhooks.cli.terminal.Failure;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(name = "owners", description = "Manage restaurants and partners.", synopsisSubcommandLabel = "COMMAND")
public final class OwnersCommand {
    @Command(name = "list", description = "List restaurants or partners, newest first.")
    void list(
            @Parameters(paramLabel = "KIND", description = "restaurants or partners.") String kind,
            @Mixin Pages pages,
            @Mixin Remote remote) {
        if (!List.of("restaurants", "partners").contains(kind)) {
            throw Failure.usage("'" + kind + "' is not a kind of owner. Write restaurants or partners.");
        }
        pages.print(remote, kind, new Fields(), "id", "name", "suspended");
    }

    @Command(name = "show", description = "Show an owner.")
    void show(@Mixin OwnerArgument owner, @Mixin Remote remote) {
        remote.show("GET", owner.path());
    }

    @Command(name = "put", description = "Create an owner, or rename one.")
    void put(
            @Mixin OwnerArgument owner,
            @Option(names = "--name", paramLabel = "NAME", required = true, description = "Its name.") String name,
            @Mixin Remote remote) {
        remote.out.fields(remote.api().call("PUT", owner.path(), Map.of("name", name)));
    }

    @Command(name = "suspend", description = "Stop an owner's deliveries, and let it only read.")
    void suspend(@Mixin OwnerArgument owner, @Mixin Remote remote) {
        setSuspended(remote, owner.path(), true);
    }

    @Command(name = "resume", description = "End an owner's suspension.")
    void resume(@Mixin OwnerArgument owner, @Mixin Remote remote) {
        setSuspended(remote, owner.path(), false);
    }

    @Command(name = "delete", description = "Delete an owner with its keys and subscriptions.")
    void delete(@Mixin OwnerArgument owner, @Mixin Remote remote) {
        remote.delete(owner.path(), "Deleted the owner.");
    }

    private static void setSuspended(Remote remote, String path, boolean suspended) {
        ApiClient api = remote.api();
        JsonNode name = api.call("GET", path).path("name");
        remote.out.fields(api.call("PUT", path, Map.of("name", name, "suspended", suspended)));
    }
}
