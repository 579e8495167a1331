package com.veni.webhooks.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** A throw-away PostgreSQL server on loopback. Tests that use it are tagged {@code system}. */
public final class Postgres implements AutoCloseable {
    public static final String USER = "veni";
    public static final String PASSWORD = "pg-password-7c1f";

    // The shell stops the server when its input ends, which happens however this JVM dies.
    private static final String SUPERVISOR = "\"$@\" & read signal; kill -s ${signal:-QUIT} $!; wait";
    private static final boolean ROOT = System.getProperty("user.name").equals("root");
    private static Postgres shared;

    private final Scratch folder = Scratch.create("veni-postgres");
    private final int port = Ports.free();
    private final AtomicInteger databases = new AtomicInteger();
    private final List<String> settings;
    private Process supervisor;

    /** One database of a server. */
    public record Db(int port, String name) {
        /** In the form that {@code --database-url} takes. */
        public String url() {
            return "postgresql://" + USER + ":" + PASSWORD + "@127.0.0.1:" + port + "/" + name;
        }

        public String jdbcUrl() {
            return "jdbc:postgresql://127.0.0.1:" + port + "/" + name + "?user=" + USER + "&password=" + PASSWORD;
        }

        public Connection connect() throws SQLException {
            return DriverManager.getConnection(jdbcUrl());
        }

        /** The same database, reached through a test's proxy. */
        public Db via(int proxyPort) {
            return new Db(proxyPort, name);
        }
    }

    private Postgres(List<String> settings) {
        this.settings = settings;
        Runtime.getRuntime().addShutdownHook(new Thread(this::close));
        Unchecked.run(this::initialise);
        start();
    }

    /** The server that all tests of this JVM share. Never stop it. */
    public static synchronized Postgres shared() {
        if (shared == null) {
            shared = startPrivate("max_connections=400");
        }
        return shared;
    }

    /** A server of the caller's own, with settings such as {@code fsync=on}. */
    public static Postgres startPrivate(String... settings) {
        return new Postgres(List.of(settings));
    }

    public int port() {
        return port;
    }

    public Db newDatabase() {
        var database = new Db(port, "test_" + databases.incrementAndGet());
        Unchecked.run(() -> execute("create database " + database.name()));
        return database;
    }

    /** Starts the server again, on the same data and port, and waits until it answers. */
    public synchronized void start() {
        var command = new ArrayList<>(List.of("sh", "-c", SUPERVISOR, "sh", program("postgres"), "-D", "data"));
        Stream.concat(
                        Stream.of(
                                "port=" + port, "listen_addresses=127.0.0.1", "unix_socket_directories=", "fsync=off"),
                        settings.stream())
                .forEach(setting -> command.add("--" + setting));
        supervisor = Unchecked.get(() -> spawn(command));
        Eventually.eventually(() -> {
            try {
                execute("select 1");
            } catch (SQLException e) {
                throw new AssertionError("PostgreSQL does not answer:\n" + log(), e);
            }
        });
    }

    /** A fast shutdown, as in a planned restart. */
    public void stop() {
        end("INT");
    }

    /** An immediate shutdown: the next start goes through crash recovery. */
    public void crash() {
        end("QUIT");
    }

    public String log() {
        return Unchecked.get(() -> Files.readString(folder.path().resolve("log")));
    }

    @Override
    public synchronized void close() {
        crash();
        folder.close();
    }

    private synchronized void end(String signal) {
        if (supervisor != null && supervisor.isAlive()) {
            Unchecked.run(() -> {
                try (var input = supervisor.getOutputStream()) {
                    input.write((signal + "\n").getBytes(UTF_8));
                }
                supervisor.waitFor();
            });
        }
    }

    private void initialise() throws Exception {
        Files.writeString(folder.path().resolve("password"), PASSWORD);
        if (ROOT) {
            var nobody = folder.path()
                    .getFileSystem()
                    .getUserPrincipalLookupService()
                    .lookupPrincipalByName("nobody");
            Files.setOwner(folder.path(), nobody);
            Files.setOwner(folder.path().resolve("password"), nobody);
        }
        var command = new ArrayList<>(List.of(program("initdb"), "--pgdata=data", "--username=" + USER));
        command.addAll(List.of("--pwfile=password", "--auth=password", "--encoding=UTF8", "--no-locale", "--no-sync"));
        if (spawn(command).waitFor() != 0) {
            throw new IllegalStateException("initdb failed:\n" + log());
        }
    }

    /** The command, as the user that the server runs as. PostgreSQL refuses to run as root. */
    public static List<String> asItsUser(List<String> command) {
        var line = new ArrayList<String>(
                ROOT ? List.of("setpriv", "--reuid=nobody", "--regid=65534", "--clear-groups") : List.of());
        line.addAll(command);
        return line;
    }

    private Process spawn(List<String> command) throws Exception {
        return new ProcessBuilder(asItsUser(command))
                .directory(folder.path().toFile())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(
                        folder.path().resolve("log").toFile()))
                .start();
    }

    private void execute(String sql) throws SQLException {
        try (var connection = new Db(port, "postgres").connect();
                var statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    /** Debian keeps the server's programs off the PATH; other systems have them on it. */
    private static String program(String name) {
        File[] versions = new File("/usr/lib/postgresql").listFiles();
        return Stream.of(versions == null ? new File[0] : versions)
                .map(version -> version.toPath().resolve("bin").resolve(name))
                .filter(Files::isExecutable)
                .max(Comparator.naturalOrder())
                .map(Path::toString)
                .orElse(name);
    }
}
