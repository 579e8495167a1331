package com.veni.webhooks.cli.receiver;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.veni.webhooks.cli.Run;
import com.veni.webhooks.core.Signatures;
import com.veni.webhooks.testing.Unchecked;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class VerifyTest {
    private static final String SECRET = "whsec_" + "A".repeat(43) + "=";
    private static final String OTHER_SECRET = "whsec_" + "B".repeat(43) + "=";
    private static final String BODY = "{\"id\":\"1\",\"data\":{\"item\":\"Çiğ köfte\",\"total\":240.50}}";
    private static final String SIGNATURE = Signatures.veni(SECRET, 1_700_000_000, BODY.getBytes(UTF_8));
    private static final String REQUEST = "POST /pos HTTP/1.1\r\nContent-Length: " + BODY.getBytes(UTF_8).length
            + "\r\nX-Veni-Timestamp: 1700000000\r\nX-Veni-Signature: " + SIGNATURE + "\r\n\r\n" + BODY;

    @TempDir
    Path folder;

    @Test
    void acceptsARequestHoweverItWasSaved() {
        String headersOnly = REQUEST.substring(REQUEST.indexOf("X-Veni-Timestamp"));
        for (String saved : List.of(
                REQUEST,
                REQUEST.replace("\r\n", "\n") + "\n",
                "\ufeff" + headersOnly,
                REQUEST.replace("X-Veni-", "x-acme-"),
                REQUEST.replace("v1,", "v1," + "0".repeat(64) + " v1,"))) {
            assertThat(verify(saved, "--secret", OTHER_SECRET, "--secret", SECRET)
                            .expect(0)
                            .out())
                    .startsWith("Valid.");
        }
    }

    @Test
    void saysWhatHappenedToTheBody() {
        Map.of(
                        BODY + "\n",
                        "white space",
                        "\ufeff" + BODY,
                        "byte-order mark",
                        new String(BODY.getBytes(UTF_8), ISO_8859_1),
                        "Latin-1",
                        BODY.replace(",", ",\n  "),
                        "written out again",
                        BODY.replace("240", "140"),
                        "was changed")
                .forEach((body, cause) -> assertThat(
                                verify(body, "--secret", SECRET, "--timestamp=1700000000", "--signature", SIGNATURE)
                                        .expect(1)
                                        .out())
                        .startsWith("Not valid.")
                        .contains(cause));
    }

    @Test
    void saysWhatIsWrongWithTheSecret() {
        Map.of(
                        SECRET + " ",
                        "white space or quotes",
                        SECRET.substring("whsec_".length()),
                        "lacks its whsec_",
                        SECRET.replace("=", ""),
                        "not a whole secret",
                        OTHER_SECRET,
                        "not this subscription's")
                .forEach((secret, cause) -> assertThat(
                                verify(REQUEST, "--secret", secret).expect(1).out())
                        .contains(cause));
    }

    @Test
    void saysWhatIsWrongWithTheRequest() {
        Map.of(
                        REQUEST.replace("X-Veni-Signature", "Other"), "missing",
                        REQUEST.replace("1700000000", "1700000000000"), "Unix seconds",
                        REQUEST.replace("v1,", ""), "the form 'v1,'",
                        REQUEST.substring(0, REQUEST.length() - 3), "cut or rewritten")
                .forEach((request, cause) -> assertThat(
                                verify(request, "--secret", SECRET).expect(1).out())
                        .contains(cause));
        assertThat(verify(BODY, "--secret", SECRET).expect(2).err()).contains("--timestamp");
    }

    @Test
    void refusesAnOldTimestampWhenGivenATolerance() {
        Run run =
                verify(REQUEST, "--secret", SECRET, "--tolerance=5m", "--json").expect(1);
        assertThat(run.text("valid")).isEqualTo("false");
        assertThat(run.text("reason")).contains("matches, but was made at 2023-11-14T22:13:20Z");
    }

    private Run verify(String content, String... options) {
        Path file = Unchecked.get(() -> Files.writeString(folder.resolve("request"), content));
        return Run.veni(Stream.concat(Stream.of("verify", file.toString()), Stream.of(options))
                .toArray(String[]::new));
    }
}
