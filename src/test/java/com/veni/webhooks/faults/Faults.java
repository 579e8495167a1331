package com.veni.webhooks.faults;

import static com.veni.webhooks.testing.Eventually.pause;

import com.veni.webhooks.testing.Database;
import com.veni.webhooks.testing.Postgres;
import com.veni.webhooks.testing.net.Link;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The faults of a round. Those with one target take turns; the others overlap. */
final class Faults {
    /** Traffic flows for this long between two faults of one target. */
    static final Duration CALM = Duration.ofMillis(1500);

    /** The last message arrives whole and goes unanswered, lacks the Sync that ends it, is torn, or is lost. */
    private static final List<Integer> LOST_BYTES = List.of(0, 5, 40, Link.ALL);

    private Faults() {}

    static List<Fault> on(Database database) {
        var shared = Stream.of(
                new Fault("SIGKILL", (site, random) -> strike(site.anyNode(random), Faults::kill)),
                new Fault("SIGSTOP", Faults::freeze),
                new Fault("rolling restart", (site, random) -> site.nodes.forEach(it -> strike(it, Faults::restart))),
                new Fault("skewed clock", Faults::skew),
                new Fault("old snapshot", Faults::holdSnapshot),
                new Fault("disable and replay", Faults::switchOffAndOn));
        var own = database == Database.SQLITE
                ? Stream.of(new Fault("full disk", Faults::fillSqliteDisk), new Fault("write lock", Faults::holdLock))
                : Stream.of(
                        new Fault("full disk", Faults::fillPostgresDisk),
                        new Fault("silent connections", Faults::silence),
                        new Fault("PostgreSQL restart", Faults::restartPostgres));
        return Stream.concat(shared, own).toList();
    }

    private static void strike(Member node, Consumer<Member> fault) {
        synchronized (node.turn) {
            node.awaitReady();
            fault.accept(node);
            node.awaitReady();
            pause(CALM);
        }
    }

    private static void kill(Member node) {
        node.jar().kill();
        node.start();
    }

    private static void restart(Member node) {
        int exit = node.jar().stop();
        if (exit != 0) {
            throw new AssertionError("A stop ended with " + exit);
        }
        node.start();
    }

    /** Past the lease, and past the time-out of the attempts in flight. */
    private static void freeze(Site site, Random random) {
        strike(site.anyNode(random), node -> {
            node.jar().signal("STOP");
            pause(between(random, 11, 14));
            node.jar().signal("CONT");
        });
    }

    private static void silence(Site site, Random random) {
        strike(site.anyNode(random), node -> {
            node.link.silence(LOST_BYTES.get(random.nextInt(LOST_BYTES.size())));
            pause(between(random, 1, 13));
            node.link.mend();
        });
    }

    /** On SQLite the machine's clock is the only one, so its error stays within what receivers allow a timestamp. */
    private static void skew(Site site, Random random) {
        Duration error = site.postgres == null ? between(random, 120, 240) : Duration.ofDays(1 + random.nextInt(400));
        synchronized (site.wrongClock) {
            site.wrongClock.set(random.nextBoolean() ? error : error.negated());
            pause(between(random, 5, 9));
            site.wrongClock.set(Duration.ZERO);
        }
    }

    private static void restartPostgres(Site site, Random random) {
        synchronized (site.storageTurn) {
            Runnable end = random.nextBoolean() ? site.postgres::stop : site.postgres::crash;
            end.run();
            pause(between(random, 0, 2));
            site.postgres.start();
            pause(CALM);
        }
    }

    /** PostgreSQL ends itself when it cannot write its log, and is started again once there is room. */
    private static void fillPostgresDisk(Site site, Random random) throws Exception {
        synchronized (site.storageTurn) {
            Postgres server = site.postgres;
            FullDisk.underPostgres(site.installation.postgres());
            pause(between(random, 1, 3));
            server.crash();
            server.start();
            pause(CALM);
        }
    }

    /** Room may be left in the first part of the journal, so that a commit is torn. */
    private static void fillSqliteDisk(Site site, Random random) {
        strike(site.anyNode(random), node -> {
            long journal =
                    Path.of(site.installation.sqliteFile() + "-wal").toFile().length();
            FullDisk.limit(node.jar().pid(), (long) (journal * random.nextDouble(0.25)));
            pause(between(random, 2, 4));
            FullDisk.lift(node.jar().pid());
        });
    }

    private static void holdLock(Site site, Random random) throws Exception {
        synchronized (site.storageTurn) {
            hold(site, between(random, 1, 4), "pragma busy_timeout = 30000", "begin immediate");
            pause(CALM);
        }
    }

    private static void holdSnapshot(Site site, Random random) throws Exception {
        String begin = site.postgres == null ? "begin" : "begin isolation level repeatable read";
        hold(site, between(random, 5, 9), begin, "select * from installation");
    }

    private static void hold(Site site, Duration time, String... statements) throws Exception {
        Connection holder = Site.persistently(() -> {
            Connection connection = site.installation.connect();
            try (var statement = connection.createStatement()) {
                for (String sql : statements) {
                    statement.execute(sql);
                }
                return connection;
            } catch (SQLException e) {
                connection.close();
                throw e;
            }
        });
        try (holder) {
            pause(time);
        }
    }

    private static void switchOffAndOn(Site site, Random random) throws Exception {
        var switched = Restaurant.ENDPOINTS.stream()
                .filter(endpoint -> endpoint.kind() == Endpoint.Kind.ORDERED_SWITCHED)
                .toList();
        Endpoint endpoint = switched.get(random.nextInt(switched.size()));
        String path = site.hooks.get(endpoint).path();
        Duration off = between(random, 1, 5);
        synchronized (endpoint) {
            site.call(path + "/disable", "{}");
            pause(off);
            site.call(path + "/enable", "{\"replay\":true}");
        }
    }

    private static Duration between(Random random, int leastSeconds, int mostSeconds) {
        return Duration.ofMillis(random.nextInt(leastSeconds * 1000, mostSeconds * 1000));
    }
}
