package com.veni.webhooks.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** The packaged jar in a process of its own, for {@code *IT} classes. An {@link Installation} makes these. */
public final class Jar implements AutoCloseable {
    private final Process process;
    private final Path log;
    private final Api admin;

    Jar(Path folder, List<String> javaOptions, List<String> arguments, Map<String, String> environment, Api admin) {
        var command = new ArrayList<String>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Djava.io.tmpdir=" + folder));
        command.addAll(javaOptions);
        command.addAll(
                List.of("-jar", Path.of("target", "veni.jar").toAbsolutePath().toString()));
        command.addAll(arguments);
        this.admin = admin;
        this.log = Unchecked.get(() -> Files.createTempFile(folder, "veni", ".log"));
        var builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        builder.environment().keySet().removeIf(name -> name.startsWith("VENI_") || name.equals("JAVA_TOOL_OPTIONS"));
        builder.environment().putAll(environment);
        this.process = Unchecked.get(builder::start);
        Runtime.getRuntime().addShutdownHook(new Thread(process::destroyForcibly));
    }

    /** The operator's client. */
    public Api admin() {
        return admin;
    }

    public Jar awaitReady() {
        Eventually.eventually(() -> {
            if (!process.isAlive()) {
                throw new IllegalStateException("The service ended with " + process.exitValue() + ":\n" + log());
            }
            try {
                admin.get("/readyz").expect(200);
            } catch (UncheckedIOException notListening) {
                throw new AssertionError("The service does not answer:\n" + log(), notListening);
            }
        });
        return this;
    }

    /** Sends a signal such as {@code TERM}, {@code STOP} or {@code CONT}, and does not wait for its effect. */
    public void signal(String name) {
        var kill = new ProcessBuilder("sh", "-c", "kill -s " + name + " " + process.pid());
        if (!process.isAlive() || Unchecked.get(() -> kill.start().waitFor()) != 0) {
            throw new IllegalStateException("The service has already ended:\n" + log());
        }
    }

    /** SIGKILL. */
    public void kill() {
        process.destroyForcibly();
        awaitExit();
    }

    /** SIGTERM; gives the exit code. */
    public int stop() {
        process.destroy();
        return awaitExit();
    }

    public int awaitExit() {
        if (!Unchecked.get(() -> process.waitFor(Eventually.PATIENCE.toSeconds(), TimeUnit.SECONDS))) {
            throw new AssertionError("The process is still running:\n" + log());
        }
        return process.exitValue();
    }

    public boolean isAlive() {
        return process.isAlive();
    }

    public long pid() {
        return process.pid();
    }

    /** Standard output and standard error so far. */
    public String log() {
        return new String(Unchecked.get(() -> Files.readAllBytes(log)), UTF_8);
    }

    @Override
    public void close() {
        kill();
    }
}
