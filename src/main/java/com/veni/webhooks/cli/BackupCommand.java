package com.veni.webhooks.cli;

import com.veni.webhooks.cli.terminal.Failure;
import com.veni.webhooks.store.Backup;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "backup",
        description = "Copy the SQLite database, also while the service runs.",
        defaultValueProvider = SettingValues.FromEnvironment.class,
        footer = "%nTo restore, put the file in an empty data folder as veni.db, and give the same encryption key.")
@SuppressWarnings("NullAway.Init") // picocli requires the parameter
final class BackupCommand implements Runnable {
    @Spec
    private CommandSpec spec = CommandSpec.create();

    @Mixin
    private StorageSettings storage = new StorageSettings();

    @Parameters(paramLabel = "FILE", description = "The file to make.")
    private Path file;

    @Override
    public void run() {
        if (storage.databaseUrl != null) {
            throw Failure.usage("VENI_DATABASE_URL is set, but backup copies SQLite. For PostgreSQL, use pg_dump.");
        }
        Path database = new DataFolder(storage.dataDir).existingDatabase();
        if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
            throw Failure.usage(file + " is there already. Give a new name.");
        }
        Path folder = file.toAbsolutePath().getParent();
        if (folder != null && !Files.isDirectory(folder)) {
            throw Failure.usage("There is no folder " + folder + ". Make it first.");
        }
        try {
            WholeFile.write(file, empty -> Backup.write(database, empty));
            spec.commandLine()
                    .getOut()
                    .printf(
                            "Wrote %s (%s bytes). Keep the encryption key too: it is not in this file.%n",
                            file, Files.size(file));
        } catch (IOException e) {
            throw new Failure(Failure.REFUSED, "Cannot write " + file + ": " + e);
        }
    }
}
