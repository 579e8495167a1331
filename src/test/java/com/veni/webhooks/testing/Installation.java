package com.veni.webhooks.testing;

import com.veni.webhooks.cli.Node;
import com.veni.webhooks.cli.Settings;
import com.veni.webhooks.testing.net.DnsServer;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Clock;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;

/**
 * The data and settings of one service, which may deliver to loopback over plain HTTP. Start it again for a restart
 * on the same data or, on PostgreSQL, for one more node. Closing it ends its nodes and removes its files.
 */
public final class Installation implements AutoCloseable {
    public static final String ADMIN_TOKEN = "test-operator-token-0123456789";
    public static final String ENCRYPTION_KEY = "dGVzdC1rZXktdGVzdC1rZXktdGVzdC1rZXktdGVzdCE=";

    /** Knows no name, so only {@code localhost} resolves and no query leaves the machine. */
    private static final DnsServer NO_NAMES = new DnsServer();

    private final Scratch folder = Scratch.create("veni-test");
    private final Map<String, String> settings = new LinkedHashMap<>();
    private final Map<String, String> environment = new LinkedHashMap<>();
    private final List<String> javaOptions = new ArrayList<>();
    private final Deque<AutoCloseable> started = new ArrayDeque<>();
    private final Postgres.Db postgres;

    private Installation(Postgres.Db postgres) {
        this.postgres = postgres;
        with("--data-dir=" + dataDir(), "--admin-token=" + ADMIN_TOKEN, "--encryption-key=" + ENCRYPTION_KEY);
        with("--allow-http=true", "--egress-allow=127.0.0.0/8,::1/128", "--dns-servers=" + NO_NAMES.address());
        if (postgres != null) {
            with("--database-url=" + postgres.url());
        }
    }

    public static Installation on(Database database) {
        return new Installation(
                database == Database.SQLITE ? null : Postgres.shared().newDatabase());
    }

    public static Installation on(Postgres.Db database) {
        return new Installation(database);
    }

    /** Sets flags such as {@code --retry-fast=50ms,1s} for later starts, replacing those of the same name. */
    public Installation with(String... flags) {
        for (String flag : flags) {
            settings.put(flag.split("=", 2)[0], flag);
        }
        return this;
    }

    /** Leaves settings such as {@code --allow-http} at the product's default. */
    public Installation without(String... names) {
        Stream.of(names).forEach(settings::remove);
        return this;
    }

    public Installation withJavaOptions(String... options) {
        javaOptions.addAll(List.of(options));
        return this;
    }

    public Installation withEnvironment(String name, String value) {
        environment.put(name, value);
        return this;
    }

    public Path dataDir() {
        return folder.path().resolve("data");
    }

    /** Null on SQLite. */
    public Postgres.Db postgres() {
        return postgres;
    }

    public Path sqliteFile() {
        return dataDir().resolve("veni.db");
    }

    /** A connection of the test's own to the service's database. */
    public Connection connect() throws SQLException {
        return postgres == null ? DriverManager.getConnection("jdbc:sqlite:" + sqliteFile()) : postgres.connect();
    }

    /** Starts a node in this JVM, on the real clock. */
    public Service start() {
        return start(Clock.systemUTC(), new Random());
    }

    public Service start(Clock clock, RandomGenerator jitter) {
        return start(clock, jitter, Ports.free());
    }

    /** Starts the real jar and waits until it is ready. */
    public Jar startJar() {
        return launchJar().awaitReady();
    }

    /** Starts the real jar without waiting: on a new port, unless {@code --port} is set. */
    public Jar launchJar() {
        String port = settings.getOrDefault("--port", "--port=" + Ports.free());
        var arguments = Stream.concat(Stream.of("serve"), flags(port).stream()).toList();
        var admin = new Api(Integer.parseInt(port.substring("--port=".length())), ADMIN_TOKEN);
        return closeLater(new Jar(folder.path(), javaOptions, arguments, environment, admin));
    }

    /** Runs another command of the jar, such as {@code backup}, with exactly these arguments. */
    public Jar runJar(String... arguments) {
        return closeLater(new Jar(folder.path(), javaOptions, List.of(arguments), environment, null));
    }

    @Override
    public synchronized void close() {
        while (!started.isEmpty()) {
            Unchecked.run(started.pop()::close);
        }
        folder.close();
    }

    private Service start(Clock clock, RandomGenerator jitter, int port) {
        Node node = Node.start(Settings.parse(flags("--port=" + port).toArray(String[]::new)), clock, jitter);
        return closeLater(new Service(node, samePort -> start(clock, jitter, samePort)));
    }

    private List<String> flags(String defaultPort) {
        var flags = new LinkedHashMap<>(settings);
        flags.putIfAbsent("--port", defaultPort);
        return List.copyOf(flags.values());
    }

    private synchronized <T extends AutoCloseable> T closeLater(T node) {
        started.push(node);
        return node;
    }
}
