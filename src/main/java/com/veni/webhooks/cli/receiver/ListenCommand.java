package com.veni.webhooks.cli.receiver;

import com.veni.webhooks.cli.terminal.Failure;
import com.veni.webhooks.cli.terminal.Output;
import java.io.IOException;
import java.net.BindException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "listen",
        description = "Run a local receiver that prints and verifies deliveries, and can be told to fail.",
        footer = "%nThe service reaches it only if started with --allow-http --egress-allow=127.0.0.0/8,::1/128.")
public final class ListenCommand implements Callable<Integer>, LocalReceiver.Handler {
    @Option(names = "--host", paramLabel = "ADDRESS", description = "Default: 127.0.0.1.")
    private String host = "127.0.0.1";

    @Option(names = "--port", paramLabel = "PORT", description = "0 for any free one. Default: 9000.")
    private int port = 9000;

    @Mixin
    private SecretOption secrets = new SecretOption();

    @Option(
            names = "--fail",
            paramLabel = "N",
            arity = "0..1",
            fallbackValue = "" + Long.MAX_VALUE,
            description = "Fail the first N requests, or without N every one.")
    private long failures;

    @Option(names = "--fail-with", paramLabel = "STATUS", description = "The status of those failures. Default: 500.")
    private int failureStatus = 500;

    @Option(names = "--delay", paramLabel = "DURATION", description = "Wait this long before each answer, such as 20s.")
    private Duration delay = Duration.ZERO;

    @Option(names = "--count", paramLabel = "N", description = "Stop after N requests.")
    private int count = Integer.MAX_VALUE;

    @Option(
            names = "--save",
            paramLabel = "FOLDER",
            description = "Keep each request in a file that 'veni verify' reads.")
    private @Nullable Path folder;

    @Mixin
    private Output out = new Output();

    private final Semaphore answers = new Semaphore(0);
    private long requests;

    /** {@code verified} is null without a secret. */
    record Arrival(
            String at,
            String event,
            String delivery,
            @Nullable Boolean verified,
            String reason,
            int status,
            String body) {}

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (port < 0 || port > 65_535 || count < 1 || failureStatus < 300 || failureStatus > 599) {
            throw Failure.usage("--port takes 0 to 65535, --fail-with 300 to 599, and --count 1 or more.");
        }
        if (folder != null) {
            Files.createDirectories(folder);
        }
        try (LocalReceiver receiver = new LocalReceiver(new InetSocketAddress(host, port), this)) {
            out.remark("Listening at " + receiver.url());
            answers.acquire(count);
        } catch (BindException e) {
            throw new Failure(Failure.REFUSED, "Cannot listen on " + host + ":" + port + ": " + e.getMessage());
        }
        return ExitCode.OK;
    }

    @Override
    public int take(Captured request) throws IOException, InterruptedException {
        int status = report(request);
        Thread.sleep(delay.toMillis());
        return status;
    }

    @Override
    public void answered() {
        answers.release();
    }

    private synchronized int report(Captured request) throws IOException {
        Instant now = Instant.now().truncatedTo(ChronoUnit.SECONDS);
        List<String> known = secrets.all();
        Verdict verdict = known.isEmpty() ? null : Verdict.of(request, known, now, Verdict.TOLERANCE);
        int status = ++requests <= failures ? failureStatus : 200;
        String reason = "not verified: no --secret";
        if (verdict != null) {
            reason = verdict.valid() ? "signature verified" : verdict.reason();
            status = verdict.valid() ? status : 401;
        }
        if (folder != null) {
            // Readable by its owner alone, since it may hold a subscription's own headers.
            Files.write(Files.createTempFile(folder, requests + "-", ".http"), request.raw());
        }
        Arrival arrival = new Arrival(
                now.toString(),
                request.header("event"),
                request.header("delivery"),
                verdict == null ? null : verdict.valid(),
                reason,
                status,
                request.text());
        out.result(
                arrival,
                String.join("  ", arrival.at(), arrival.event(), arrival.delivery(), "answered " + status, reason));
        if (!out.json()) {
            request.text().lines().forEach(line -> out.line("  " + line));
        }
        return status;
    }
}
