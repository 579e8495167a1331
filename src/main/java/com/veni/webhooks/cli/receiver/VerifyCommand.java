package com.veni.webhooks.cli.receiver;

import com.veni.webhooks.cli.terminal.Failure;
import com.veni.webhooks.cli.terminal.Input;
import com.veni.webhooks.cli.terminal.Output;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "verify", description = "Check a captured request's signature, and say why if it does not match.")
public final class VerifyCommand implements Callable<Integer> {
    @Parameters(paramLabel = "FILE", description = "Headers, a blank line and the body; - for standard input.")
    private String file = "";

    @Mixin
    private SecretOption secrets = new SecretOption();

    @Option(
            names = "--timestamp",
            paramLabel = "SECONDS",
            description = "The timestamp header, if FILE is the body alone.")
    private @Nullable String timestamp;

    @Option(
            names = "--signature",
            paramLabel = "HEADER",
            description = "The signature header, if FILE is the body alone.")
    private @Nullable String signature;

    @Option(
            names = "--tolerance",
            paramLabel = "DURATION",
            description = "Refuse a timestamp this far from now. Default: any age.")
    private @Nullable Duration tolerance;

    @Mixin
    private Output out = new Output();

    @Override
    public Integer call() throws IOException {
        if (secrets.all().isEmpty()) {
            throw Failure.usage("Give --secret, or set VENI_SECRET.");
        }
        if ((timestamp == null) != (signature == null)) {
            throw Failure.usage("Give both --timestamp and --signature, or neither.");
        }
        byte[] bytes = Input.read(file, Captured.MOST_BYTES);
        Captured request = timestamp == null || signature == null
                ? Captured.parse(bytes)
                : new Captured(
                        Map.of("x-veni-timestamp", timestamp.strip(), "x-veni-signature", signature.strip()), bytes);
        Verdict verdict = Verdict.of(request, secrets.all(), Instant.now(), tolerance);
        out.result(verdict, (verdict.valid() ? "Valid. " : "Not valid. ") + verdict.reason());
        return verdict.valid() ? ExitCode.OK : Failure.REFUSED;
    }
}
