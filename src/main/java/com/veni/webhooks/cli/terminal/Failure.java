package com.veni.webhooks.cli.terminal;

import picocli.CommandLine.IExitCodeGenerator;

/** Ends a command with one line of explanation and an exit code. */
public final class Failure extends RuntimeException implements IExitCodeGenerator {
    public static final int REFUSED = 1;
    public static final int USAGE = 2;
    public static final int TRY_AGAIN = 3;

    private final int exitCode;

    public Failure(int exitCode, String message) {
        super(message, null, false, false);
        this.exitCode = exitCode;
    }

    public static Failure usage(String message) {
        return new Failure(USAGE, message);
    }

    @Override
    public int getExitCode() {
        return exitCode;
    }
}
