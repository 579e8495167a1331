package com.veni.webhooks.testing.net;

import java.io.IOException;

/** Background work of the test servers. */
final class Threads {
    interface Work {
        void run() throws IOException, InterruptedException;
    }

    private Threads() {}

    static void start(Work work) {
        Thread thread = new Thread(
                () -> {
                    try {
                        work.run();
                    } catch (IOException | InterruptedException closed) {
                        // A closed socket is how a server's threads are told to end.
                    }
                },
                "test-server");
        thread.setDaemon(true);
        thread.start();
    }
}
