package com.veni.webhooks.faults;

import com.veni.webhooks.testing.Api;
import com.veni.webhooks.testing.Installation;
import com.veni.webhooks.testing.Jar;
import com.veni.webhooks.testing.Ports;
import com.veni.webhooks.testing.net.Link;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.stream.Collectors;

/** One node of a round: a port, its own link to PostgreSQL, and the processes that follow each other there. */
final class Member {
    final Object turn = new Object();
    final Api api = new Api(Ports.free(), Installation.ADMIN_TOKEN);

    /** Null on SQLite. */
    final Link link;

    private final Function<Member, Jar> launch;
    private final List<Jar> lives = new CopyOnWriteArrayList<>();

    Member(Link link, Function<Member, Jar> launch) {
        this.link = link;
        this.launch = launch;
    }

    Jar jar() {
        return lives.get(lives.size() - 1);
    }

    /** A node refuses to start without its database, and is then started again, as a process manager would do. */
    void start() {
        lives.add(launch.apply(this));
        Site.persistently(() -> {
            if (!jar().isAlive() && !jar().log().contains("Listening")) {
                lives.add(launch.apply(this));
            }
            return ready();
        });
    }

    /** A node that has started never ends by itself. */
    void awaitReady() {
        Site.persistently(this::ready);
    }

    private boolean ready() throws IOException, InterruptedException {
        if (!jar().isAlive() && jar().log().contains("Listening")) {
            throw new AssertionError("A node ended by itself with " + jar().awaitExit());
        }
        Http.call(api, "/readyz", null, Site.PATIENCE);
        return true;
    }

    String log() {
        return lives.stream().map(Jar::log).collect(Collectors.joining("\n---- the next process ----\n"));
    }
}
