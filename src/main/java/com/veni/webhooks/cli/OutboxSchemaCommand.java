package com.veni.webhooks.cli;

import com.veni.webhooks.source.Outbox;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
        name = "outbox-schema",
        description = "Print the SQL for the outbox table in the publisher's PostgreSQL.",
        footer = "%nApply it with: veni outbox-schema | psql URL")
final class OutboxSchemaCommand implements Runnable {
    @Spec
    private CommandSpec spec = CommandSpec.create();

    @Override
    public void run() {
        spec.commandLine().getOut().println(Outbox.SCHEMA.strip());
    }
}
