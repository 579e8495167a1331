package com.veni.webhooks.cli.receiver;

import com.veni.webhooks.cli.terminal.Input;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

final class SecretOption {
    @Option(
            names = "--secret",
            paramLabel = "SECRET",
            description = "A subscription's secret (VENI_SECRET). May be repeated.")
    private List<String> given = new ArrayList<>();

    List<String> all() {
        return given.isEmpty() ? Input.variable("VENI_SECRET").stream().toList() : given;
    }
}
