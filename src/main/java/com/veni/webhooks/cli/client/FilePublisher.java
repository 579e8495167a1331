package com.veni.webhooks.cli.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.hash.HashCode;
import com.google.common.hash.Hashing;
import com.google.common.primitives.Bytes;
import com.veni.webhooks.cli.terminal.Failure;
import com.veni.webhooks.cli.terminal.Output;
import com.veni.webhooks.core.Limits;
import com.veni.webhooks.core.Refusal;
import com.veni.webhooks.core.event.EventParser;
import com.veni.webhooks.core.event.EventRequest;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import picocli.CommandLine.ExitCode;
import tools.jackson.databind.JsonNode;

/** Publishes JSON Lines in order and in batches. A bad line is named and holds up no other. */
final class FilePublisher {
    // A quarter of the service's limit keeps both sides' memory small, and is no slower.
    private static final int BATCH_BYTES = Limits.BATCH_BYTES / 4;
    // Room for a byte-order mark and a line ending around the largest event.
    private static final int LINE_BYTES = Limits.EVENT_BYTES + 8;
    private static final Set<Integer> ABOUT_CONTENT = Set.of(400, 409, 413, 422);
    private static final Duration PROGRESS_EVERY = Duration.ofSeconds(2);

    private final Publisher publisher;
    private final Output out;
    private final String run;
    private final Multiset<Long> seen = HashMultiset.create();
    private final List<Line> batch = new ArrayList<>();
    private int batchBytes;
    private long accepted;
    private long deliveries;
    private long refused;
    private Instant lastProgress = Instant.now();

    @SuppressWarnings("ArrayRecordComponent") // never compared or changed
    private record Line(long number, byte[] json) {}

    record BadLine(long line, String error) {}

    record Totals(long accepted, long deliveries, long refused) {}

    FilePublisher(Publisher publisher, String run) {
        this.publisher = publisher;
        this.out = publisher.out();
        this.run = run;
    }

    int publish(InputStream in) throws IOException, InterruptedException {
        ByteLines lines = new ByteLines(in, LINE_BYTES);
        try {
            long number = 0;
            for (byte[] line = lines.next(); line != null; line = lines.next()) {
                add(++number, line);
                if (batch.size() == Limits.BATCH_EVENTS || batchBytes >= BATCH_BYTES || lines.drained()) {
                    flush();
                }
            }
            flush();
        } catch (ApiClient.Problem problem) {
            throw new Failure(
                    problem.getExitCode(),
                    problem.getMessage() + " Stopped with " + accepted
                            + " accepted; the same command carries on without repeating them.");
        }
        out.result(
                new Totals(accepted, deliveries, refused),
                "Accepted: " + accepted + ". Deliveries: " + deliveries + ". Bad lines: " + refused + ".");
        return refused == 0 ? ExitCode.OK : Failure.REFUSED;
    }

    private void add(long number, byte[] line) {
        if (line.length > LINE_BYTES) {
            refuse(number, "An event may have " + Limits.EVENT_BYTES + " bytes. Put one event on each line.");
        } else if (!blank(line)) {
            try {
                EventRequest event = EventParser.one(line);
                byte[] json = Publisher.encode(event, () -> keyFor(event));
                batch.add(new Line(number, json));
                batchBytes += json.length;
            } catch (Refusal e) {
                refuse(number, (e.field() == null ? "" : e.field() + ": ") + e.detail());
            }
        }
    }

    private static boolean blank(byte[] line) {
        return !Bytes.contains(line, (byte) '{')
                && new String(line, UTF_8).replace("\ufeff", "").isBlank();
    }

    /**
     * Made from what the event says and not from where it stands, so that lines can be mended, added or removed
     * between runs. The count keeps equal lines apart.
     */
    private String keyFor(EventRequest event) {
        HashCode hash = Hashing.sha256()
                .newHasher()
                .putBytes(event.fingerprint())
                .putString(run, UTF_8)
                .hash();
        return "file-" + hash.toString().substring(0, 32) + "-" + seen.add(hash.asLong(), 1);
    }

    private void flush() throws InterruptedException {
        if (batch.isEmpty()) {
            return;
        }
        send(batch);
        batch.clear();
        batchBytes = 0;
        if (Instant.now().isAfter(lastProgress.plus(PROGRESS_EVERY))) {
            lastProgress = Instant.now();
            out.remark(accepted + " accepted so far");
        }
    }

    /** A batch is all or nothing, so a refused one is halved until the lines at fault stand alone. */
    private void send(List<Line> lines) throws InterruptedException {
        try {
            if (lines.size() == 1) {
                count(publisher.post("events", lines.get(0).json()));
            } else {
                publisher.post("events/batch", join(lines)).path("items").forEach(this::count);
            }
        } catch (ApiClient.Problem problem) {
            if (!ABOUT_CONTENT.contains(problem.status)) {
                throw problem;
            } else if (lines.size() == 1) {
                refuse(lines.get(0).number(), String.valueOf(problem.getMessage()));
            } else {
                send(lines.subList(0, lines.size() / 2));
                send(lines.subList(lines.size() / 2, lines.size()));
            }
        }
    }

    private static byte[] join(List<Line> lines) {
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        for (Line line : lines) {
            body.writeBytes((body.size() == 0 ? "{\"events\":[" : ",").getBytes(UTF_8));
            body.writeBytes(line.json());
        }
        body.writeBytes("]}".getBytes(UTF_8));
        return body.toByteArray();
    }

    private void count(JsonNode receipt) {
        accepted++;
        deliveries += receipt.path("deliveries").size();
    }

    private void refuse(long number, String why) {
        refused++;
        out.result(new BadLine(number, why), "Line " + number + ": " + why);
    }
}
