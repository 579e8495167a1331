package com.veni.webhooks.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

/** Runs a short command of the system. */
public final class Program {
    private Program() {}

    /** Gives what it printed, and fails unless it succeeded. */
    public static String run(String input, String... command) {
        return Unchecked.get(() -> {
            Process process =
                    new ProcessBuilder(command).redirectErrorStream(true).start();
            try (var in = process.getOutputStream()) {
                in.write(input.getBytes(UTF_8));
            }
            String output = new String(process.getInputStream().readAllBytes(), UTF_8);
            assertThat(process.waitFor())
                    .as("%s printed:%n%s", command[0], output)
                    .isZero();
            return output;
        });
    }
}
