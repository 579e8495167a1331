package com.veni.webhooks.cli.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;

/** What commands read: files, standard input and variables. */
public final class Input {
    private Input() {}

    /** A file, or standard input for {@code -}. */
    public static InputStream open(String name) {
        try {
            return name.equals("-") ? System.in : new FileInputStream(name);
        } catch (FileNotFoundException e) {
            throw Failure.usage("Cannot read " + e.getMessage());
        }
    }

    public static byte[] read(String name, int mostBytes) throws IOException {
        try (InputStream in = open(name)) {
            byte[] bytes = in.readNBytes(mostBytes + 1);
            if (bytes.length > mostBytes) {
                throw new Failure(Failure.REFUSED, name + " has more than the " + mostBytes + " bytes allowed.");
            }
            return bytes;
        }
    }

    /** An option's own text, or for {@code @NAME} what that file holds. */
    public static byte[] textOrFile(String value, int mostBytes) throws IOException {
        return value.startsWith("@") ? read(value.substring(1), mostBytes) : value.getBytes(UTF_8);
    }

    public static Optional<String> variable(String name) {
        return Optional.ofNullable(System.getenv(name)).map(String::strip).filter(value -> !value.isEmpty());
    }
}
