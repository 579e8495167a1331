package com.veni.webhooks.cli.client;

import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

final class SubscriptionArgument {
    @Mixin
    private OwnerArgument owner = new OwnerArgument();

    @Parameters(index = "1", paramLabel = "SUBSCRIPTION", description = "The subscription's id.")
    private String id = "";

    String path() {
        return Routes.under(owner.path() + "/webhooks", id);
    }
}
