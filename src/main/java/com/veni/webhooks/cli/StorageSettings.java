package com.veni.webhooks.cli;

import com.veni.webhooks.store.sql.PostgresUrl;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where the data is, and its key. */
@SuppressWarnings("NullAway.Init") // picocli gives every field its default
final class StorageSettings {
    @Option(
            names = "--data-dir",
            defaultValue = "./data",
            description = "The folder for SQLite and generated keys (./data).")
    Path dataDir;

    @Option(
            names = "--database-url",
            converter = SettingValues.DatabaseUrl.class,
            description =
                    "postgresql://user:password@host:port/db, in place of SQLite. Any number of nodes may share it.")
    @Nullable
    PostgresUrl databaseUrl;

    @Option(
            names = "--encryption-key",
            converter = SettingValues.Key.class,
            description = "The base64 of 32 bytes (generated into the data folder; required with PostgreSQL).")
    @Nullable
    String encryptionKey;
}
