package com.veni.webhooks.cli;

import com.veni.webhooks.core.Vault;
import java.io.PrintWriter;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "rekey",
        description = "Encrypt a stopped installation's secrets under a new key.",
        defaultValueProvider = SettingValues.FromEnvironment.class,
        footer = "%nEach flag can also be a variable: --new-encryption-key is VENI_NEW_ENCRYPTION_KEY.")
@SuppressWarnings("NullAway.Init") // picocli requires the option
final class RekeyCommand implements Runnable {
    @Spec
    private CommandSpec spec = CommandSpec.create();

    @Mixin
    private StorageSettings storage = new StorageSettings();

    @Option(
            names = "--new-encryption-key",
            required = true,
            paramLabel = "KEY",
            converter = SettingValues.Key.class,
            description = "The base64 of 32 bytes. Store it safely before you run this.")
    private String newKey;

    @Override
    public void run() {
        if (storage.databaseUrl == null) {
            new DataFolder(storage.dataDir).existingDatabase();
        }
        PrintWriter out = spec.commandLine().getOut();
        try (Installation installation = new Installation(storage)) {
            int count = installation
                    .store()
                    .encryption()
                    .rekey(installation.vault(), new Vault(newKey), System.currentTimeMillis());
            out.println("Subscriptions encrypted under the new key: " + count + ".");
            if (storage.encryptionKey == null) {
                installation.folder().write(DataFolder.ENCRYPTION_KEY, newKey);
                out.println("The new key is in " + installation.folder().file(DataFolder.ENCRYPTION_KEY));
            } else {
                out.println("Set VENI_ENCRYPTION_KEY to the new key before you start the service.");
            }
            if (storage.databaseUrl != null) {
                out.println("Unless VENI_ADMIN_TOKEN is set, the operator's token changes with the key."
                        + " Each node writes the new one to its data folder when it starts.");
            }
        }
    }
}
