package com.veni.webhooks.cli;

import com.veni.webhooks.cli.terminal.Failure;
import com.veni.webhooks.cli.terminal.ProgressBar;
import com.veni.webhooks.store.sql.Postgres;
import com.veni.webhooks.store.sql.PostgresUrl;
import com.veni.webhooks.store.sql.Sqlite;
import com.veni.webhooks.store.sql.Transfer;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "migrate",
        description = "Move a stopped SQLite installation into an empty PostgreSQL database.",
        defaultValueProvider = SettingValues.FromEnvironment.class,
        footer = "%nEach flag can also be a variable: --to is VENI_MIGRATE_TO.")
@SuppressWarnings("NullAway.Init") // picocli requires the option
final class MigrateCommand implements Runnable {
    @Spec
    private CommandSpec spec = CommandSpec.create();

    @Mixin
    private StorageSettings storage = new StorageSettings();

    @Option(
            names = {"--to", "--migrate-to"},
            required = true,
            paramLabel = "URL",
            converter = SettingValues.DatabaseUrl.class,
            description = "postgresql://user:password@host:port/db")
    private PostgresUrl to;

    @Override
    public void run() {
        if (storage.databaseUrl != null) {
            throw Failure.usage("VENI_DATABASE_URL is set, but migrate reads from SQLite. Unset it for this command.");
        }
        Path database = new DataFolder(storage.dataDir).existingDatabase();
        try (Installation installation = new Installation(storage)) {
            DataFolder folder = installation.folder();
            if (Files.exists(folder.file(DataFolder.ADMIN_TOKEN))) {
                installation
                        .store()
                        .encryption()
                        .carryToken(installation.vault(), installation.generatedToken(), System.currentTimeMillis());
            }
            report(copy(database, folder), folder);
        }
    }

    private List<Transfer.Table> copy(Path database, DataFolder folder) {
        try (ProgressBar bar = new ProgressBar(spec.commandLine().getErr(), "rows")) {
            // Marked before the commit, so that at no moment could both databases send the waiting deliveries.
            return Transfer.run(
                    new Sqlite(database),
                    new Postgres(to),
                    bar::show,
                    () -> folder.write(DataFolder.MOVED, Instant.now().toString()));
        }
    }

    private void report(List<Transfer.Table> tables, DataFolder folder) {
        PrintWriter out = spec.commandLine().getOut();
        tables.forEach(table -> out.printf("%12s  %s%n", table.rows(), table.name()));
        out.println("Moved. Each table has as many rows in PostgreSQL as in SQLite.");
        out.println("Start each node with VENI_DATABASE_URL, and with "
                + (storage.encryptionKey == null
                        ? "VENI_ENCRYPTION_KEY set to the key in " + folder.file(DataFolder.ENCRYPTION_KEY)
                        : "the same VENI_ENCRYPTION_KEY."));
    }
}
