package com.veni.webhooks.cli.terminal;

import java.io.PrintWriter;

/** On a terminal it is redrawn in place. Anywhere else, such as in a log, it takes a line for each tenth. */
public final class ProgressBar implements AutoCloseable {
    private static final int WIDTH = 30;

    private final PrintWriter err;
    private final String unit;

    @SuppressWarnings("SystemConsoleNull") // Console.isTerminal needs Java 22
    private final boolean terminal = System.console() != null;

    private long drawn = -1;

    public ProgressBar(PrintWriter err, String unit) {
        this.err = err;
        this.unit = unit;
    }

    public void show(long done, long total) {
        long percent = 100 * done / total;
        long step = terminal ? percent : percent / 10;
        if (step != drawn) {
            drawn = step;
            int filled = (int) (WIDTH * done / total);
            err.printf(
                    terminal ? "\r[%s%s] %3s%% %s of %s %s" : "[%s%s] %3s%% %s of %s %s%n",
                    "#".repeat(filled),
                    ".".repeat(WIDTH - filled),
                    percent,
                    done,
                    total,
                    unit);
        }
    }

    @Override
    public void close() {
        if (terminal && drawn >= 0) {
            err.println();
        }
    }
}
