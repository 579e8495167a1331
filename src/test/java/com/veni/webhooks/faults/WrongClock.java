package com.veni.webhooks.faults;

import com.veni.webhooks.testing.Installation;
import com.veni.webhooks.testing.Jar;
import com.veni.webhooks.testing.Unchecked;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The wall clock of one process, stepped while it runs by libfaketime. Its monotonic clock is left alone. */
final class WrongClock implements AutoCloseable {
    private final Installation installation;
    private final Path file;
    private final List<Long> pids = new ArrayList<>();
    private final String library = Commands.run(List.of("faketime", "-m", "-f", "+0", "printenv", "LD_PRELOAD"));

    WrongClock(Installation installation) {
        this.installation = installation;
        file = installation.dataDir().resolveSibling("clock");
        set(Duration.ZERO);
        installation
                .withEnvironment("FAKETIME_TIMESTAMP_FILE", file.toString())
                .withEnvironment("FAKETIME_CACHE_DURATION", "1")
                .withEnvironment("FAKETIME_DONT_FAKE_MONOTONIC", "1")
                // Otherwise each timed wait of the JVM returns at once.
                .withEnvironment("FAKETIME_FORCE_MONOTONIC_FIX", "0");
    }

    /** Starts a node that reads this clock. */
    Jar launch() {
        try {
            Jar jar = installation.withEnvironment("LD_PRELOAD", library).launchJar();
            pids.add(jar.pid());
            return jar;
        } finally {
            installation.withEnvironment("LD_PRELOAD", "");
        }
    }

    /** Takes effect within two seconds. */
    void set(Duration error) {
        Unchecked.run(() -> {
            Path next = Files.writeString(
                    file.resolveSibling("clock.next"), String.format(Locale.ROOT, "%+d\n", error.toSeconds()));
            Files.move(next, file, StandardCopyOption.ATOMIC_MOVE);
        });
    }

    /** The library leaves its shared memory behind in a process that is killed or halts. */
    @Override
    public void close() {
        for (long pid : pids) {
            Unchecked.run(() -> Files.deleteIfExists(Path.of("/dev/shm/faketime_shm_" + pid)));
            Unchecked.run(() -> Files.deleteIfExists(Path.of("/dev/shm/sem.faketime_sem_" + pid)));
        }
    }
}
