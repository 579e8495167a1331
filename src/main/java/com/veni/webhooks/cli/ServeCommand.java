package com.veni.webhooks.cli;

import com.veni.webhooks.monitoring.JsonLogs;
import java.time.Clock;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "serve",
        description = "Run the service.",
        defaultValueProvider = SettingValues.FromEnvironment.class,
        sortOptions = false,
        abbreviateSynopsis = true,
        footer = "%nEach flag can also be a variable: --data-dir is VENI_DATA_DIR.")
final class ServeCommand implements Callable<Integer> {
    @Mixin
    private Settings settings = new Settings();

    @Override
    public Integer call() throws InterruptedException {
        LogLevel.choose("INFO");
        if (settings.monitoring.logJson) {
            JsonLogs.install();
        }
        Logger log = LoggerFactory.getLogger("veni");
        Node node = Node.start(settings, Clock.systemUTC(), new SplittableRandom());
        Runtime.getRuntime()
                .addShutdownHook(new Thread(
                        () -> {
                            log.info("Stopping; attempts in flight finish first");
                            node.close();
                            log.info("Stopped");
                            // A stop that was asked for is a success, and not the signal's exit code.
                            Runtime.getRuntime().halt(0);
                        },
                        "stop"));
        log.info("Listening on {}", settings.localUrl(node.port()));
        if (settings.adminToken == null) {
            log.info(
                    "The operator's token is in {}",
                    new DataFolder(settings.storage.dataDir).file(DataFolder.ADMIN_TOKEN));
        }
        Thread.currentThread().join();
        return 0;
    }
}
