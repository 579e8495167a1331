package com.veni.webhooks.testing;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;

/** A temporary folder that goes when it is closed. */
record Scratch(Path path) implements AutoCloseable {
    static Scratch create(String prefix) {
        return new Scratch(Unchecked.get(() -> Files.createTempDirectory(prefix)));
    }

    @Override
    public void close() {
        if (Files.exists(path)) {
            Unchecked.run(() -> {
                try (var files = Files.walk(path)) {
                    for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                        Files.deleteIfExists(file);
                    }
                }
            });
        }
    }
}
