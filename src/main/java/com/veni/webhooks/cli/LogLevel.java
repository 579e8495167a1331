package com.veni.webhooks.cli;

import com.veni.webhooks.cli.terminal.Failure;
import com.veni.webhooks.cli.terminal.Input;
import java.util.List;

/** Checks the variable first, because Logback takes any level that it does not know as DEBUG. */
final class LogLevel {
    private static final String VARIABLE = "VENI_LOG_LEVEL";
    private static final List<String> LEVELS = List.of("DEBUG", "INFO", "WARN", "ERROR");

    private LogLevel() {}

    /** Must come before logging starts. */
    static void choose(String byDefault) {
        String level = Input.variable(VARIABLE).orElse(byDefault);
        if (LEVELS.stream().noneMatch(level::equalsIgnoreCase)) {
            throw Failure.usage(VARIABLE + ": '" + level + "' is not one of " + String.join(", ", LEVELS) + ".");
        }
        System.setProperty(VARIABLE, level);
    }
}
