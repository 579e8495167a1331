package com.veni.webhooks.cli.client;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import tools.jackson.databind.JsonNode;

@Command(name = "portal-link", description = "Make a link that signs an owner in to the portal, once.")
public final class PortalLinkCommand implements Runnable {
    @Mixin
    private OwnerArgument owner = new OwnerArgument();

    @Mixin
    private Remote remote = new Remote();

    @Override
    public void run() {
        JsonNode link = remote.api().call("POST", owner.path() + "/portal-links");
        remote.out.result(link, link.path("url").asString());
    }
}
