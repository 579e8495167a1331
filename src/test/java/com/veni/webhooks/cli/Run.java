package com.veni.webhooks.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.veni.webhooks.testing.Eventually;
import com.veni.webhooks.testing.Json;
import com.veni.webhooks.testing.Unchecked;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import tools.jackson.databind.JsonNode;

/** One command, run in this JVM. */
public final class Run {
    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();
    private final CompletableFuture<Integer> exit;

    private Run(String... args) {
        exit = CompletableFuture.supplyAsync(
                () -> Main.run(new PrintWriter(out, true), new PrintWriter(err, true), args),
                task -> new Thread(task).start());
    }

    /** Starts the command and does not wait for it. */
    public static Run veni(String... args) {
        return new Run(args);
    }

    public Run expect(int code) {
        int actual = Unchecked.get(() -> exit.get(Eventually.PATIENCE.toSeconds(), TimeUnit.SECONDS));
        assertThat(actual).as("exit code after%n%s%s", out, err).isEqualTo(code);
        return this;
    }

    public String out() {
        return out.toString();
    }

    public String err() {
        return err.toString();
    }

    public List<JsonNode> jsonLines() {
        return out().lines().map(Json::parse).toList();
    }

    /** A field of the only object that was printed. */
    public String text(String path) {
        assertThat(jsonLines()).hasSize(1);
        return Json.text(jsonLines().get(0), path);
    }
}
