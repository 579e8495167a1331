package com.veni.webhooks.faults;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.veni.webhooks.testing.Unchecked;
import java.util.List;

final class Commands {
    private Commands() {}

    /** What the command printed. It is an {@link IllegalStateException} if it fails. */
    static String run(List<String> command) {
        return Unchecked.get(() -> {
            Process process =
                    new ProcessBuilder(command).redirectErrorStream(true).start();
            String output = new String(process.getInputStream().readAllBytes(), UTF_8).strip();
            if (process.waitFor() != 0) {
                throw new IllegalStateException(command + " failed: " + output);
            }
            return output;
        });
    }
}
