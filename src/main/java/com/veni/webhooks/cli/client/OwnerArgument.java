package com.veni.webhooks.cli.client;

import picocli.CommandLine.Parameters;

final class OwnerArgument {
    @Parameters(index = "0", paramLabel = "OWNER", description = Routes.OWNER)
    private String owner = "";

    String path() {
        return Routes.owner(owner);
    }
}
