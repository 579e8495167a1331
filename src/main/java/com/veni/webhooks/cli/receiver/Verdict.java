package com.veni.webhooks.cli.receiver;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.veni.webhooks.core.Json;
import com.veni.webhooks.core.Signatures;
import java.security.MessageDigest;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/** Whether a request's signature holds, and why or why not. */
public record Verdict(boolean valid, String reason) {
    /** What the receiver guide recommends. */
    public static final Duration TOLERANCE = Duration.ofMinutes(5);

    private static final Pattern SECRET = Pattern.compile(Signatures.SECRET_PREFIX + "[A-Za-z0-9+/]{43}=");

    /** A null tolerance accepts a timestamp of any age, as suits a request that was captured earlier. */
    public static Verdict of(Captured request, List<String> secrets, Instant now, @Nullable Duration tolerance) {
        String timestamp = request.header("timestamp");
        if (request.header("signature").isEmpty() || timestamp.isEmpty()) {
            return invalid("The signature header or the timestamp header is missing. A proxy may have dropped it.");
        }
        if (!timestamp.matches("[1-9][0-9]{0,11}")) {
            return invalid("The timestamp is not in Unix seconds. Use the header's value unchanged.");
        }
        Signed signed = new Signed(
                Long.parseLong(timestamp), List.of(request.header("signature").split(" +", -1)));
        if (signed.signatures().stream().noneMatch(signature -> signature.matches("v1,[0-9a-f]{64}"))) {
            return invalid(
                    "No signature has the form 'v1,' and 64 lower-case hex digits. Use the header's whole value.");
        }
        if (!signed.by(secrets, request.body())) {
            return invalid(bodyFault(signed, secrets, request.body())
                    .or(() -> secretFault(signed, secrets, request.body()))
                    .or(() -> lengthFault(request))
                    .orElse("The secret is not this subscription's, or was rotated away; or else the body or the"
                            + " timestamp was changed."));
        }
        Instant sent = Instant.ofEpochSecond(signed.timestamp());
        Duration gap = Duration.between(sent, now).abs();
        if (tolerance != null && gap.compareTo(tolerance) > 0) {
            return invalid("The signature matches, but was made at " + sent + ", " + gap.toSeconds()
                    + " s from now. This is a replay, or a clock is wrong.");
        }
        return new Verdict(true, "The signature matches, and was made at " + sent + ".");
    }

    private record Signed(long timestamp, List<String> signatures) {
        boolean by(List<String> secrets, byte[] body) {
            return secrets.stream()
                    .filter(secret -> !secret.isEmpty())
                    .map(secret -> Signatures.veni(secret, timestamp, body).getBytes(UTF_8))
                    .anyMatch(expected -> signatures.stream()
                            .anyMatch(given -> MessageDigest.isEqual(expected, given.getBytes(UTF_8))));
        }
    }

    private record Undone(String change, String body) {}

    /** Undoes each common accident in turn: the one that makes the signature match is what happened. */
    private static Optional<String> bodyFault(Signed signed, List<String> secrets, byte[] body) {
        String text = new String(body, UTF_8).strip();
        return Stream.of(
                        new Undone("white space was added around it", text),
                        new Undone("a byte-order mark was added", text.replaceFirst("^\ufeff", "")),
                        new Undone("its line endings were converted", text.replace("\r\n", "\n")),
                        new Undone(
                                "it was decoded as Latin-1, though it is UTF-8",
                                new String(text.getBytes(ISO_8859_1), UTF_8)),
                        new Undone("it was parsed and written out again", compact(text)))
                .filter(undone -> signed.by(secrets, undone.body().getBytes(UTF_8)))
                .map(undone -> "The secret is right, but the body was changed: " + undone.change()
                        + ". Verify the raw bytes as they arrive.")
                .findFirst();
    }

    private static String compact(String json) {
        try {
            return Json.MAPPER.readTree(json).toString();
        } catch (JacksonException | NumberFormatException e) {
            return json;
        }
    }

    private static Optional<String> secretFault(Signed signed, List<String> secrets, byte[] body) {
        for (String secret : secrets) {
            String bare = secret.replaceAll("[\\s\"']", "");
            if (signed.by(List.of(bare), body)) {
                return Optional.of("The secret has white space or quotes in it. Without them it matches.");
            }
            if (signed.by(List.of(Signatures.SECRET_PREFIX + bare), body)) {
                return Optional.of(
                        "The secret lacks its whsec_ prefix, which is part of the key. With it, it matches.");
            }
        }
        return secrets.stream().anyMatch(SECRET.asMatchPredicate())
                ? Optional.empty()
                : Optional.of("This is not a whole secret: one is whsec_ and 44 more characters, the last being '='.");
    }

    private static Optional<String> lengthFault(Captured request) {
        int length = request.body().length;
        return Optional.ofNullable(request.headers().get("content-length"))
                .filter(stated -> !stated.equals(String.valueOf(length)))
                .map(stated ->
                        "The body has " + length + " bytes, but " + stated + " were sent. It was cut or rewritten.");
    }

    private static Verdict invalid(String reason) {
        return new Verdict(false, reason);
    }
}
