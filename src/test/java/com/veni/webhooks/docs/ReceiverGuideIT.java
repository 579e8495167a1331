package com.veni.webhooks.docs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.veni.webhooks.cli.Run;
import com.veni.webhooks.core.Signatures;
import com.veni.webhooks.testing.Api;
import com.veni.webhooks.testing.Database;
import com.veni.webhooks.testing.Hook;
import com.veni.webhooks.testing.Installation;
import com.veni.webhooks.testing.Owner;
import com.veni.webhooks.testing.Received;
import com.veni.webhooks.testing.Receiver;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the code in the receiver guides on deliveries from the real jar. */
class ReceiverGuideIT {
    private static final List<Case> CASES = new ArrayList<>();

    @TempDir
    Path folder;

    private record Case(
            String name, boolean accepted, String secret, String timestamp, String signatures, String body) {
        static Case of(String name, boolean accepted, String secret, Received request) {
            return new Case(
                    name,
                    accepted,
                    secret,
                    request.header("X-Veni-Timestamp"),
                    request.header("X-Veni-Signature"),
                    request.body());
        }

        String line() {
            return String.join(
                    "|",
                    name,
                    secret,
                    timestamp,
                    signatures,
                    Base64.getEncoder().encodeToString(body.getBytes(UTF_8)));
        }
    }

    @BeforeAll
    static void captureDeliveries() {
        try (var installation = Installation.on(Database.SQLITE);
                var receiver = new Receiver()) {
            Api admin = installation.startJar().admin();
            Owner restaurant = admin.newRestaurant();
            Hook hook = restaurant.subscribe(receiver);
            String old = hook.secret();
            Received order = receiver.await(restaurant.publishData("{ \"item\": \"İğş😀\",\r\n\"total\": 600.00 }"));
            String next = hook.post("rotate-secret").expect(200).text("secret");
            Received rotating = receiver.await(restaurant.publish());
            Owner partner = admin.newPartner();
            String partnerSecret = partner.subscribe(receiver).secret();
            Received flat = receiver.await(partner.publish());

            Case good = Case.of("an order", true, old, order);
            long sent = Long.parseLong(good.timestamp());
            String body = good.body();
            CASES.addAll(List.of(
                    good,
                    Case.of("a flat body", true, partnerSecret, flat),
                    Case.of("the old secret in a rotation", true, old, rotating),
                    Case.of("the new secret in a rotation", true, next, rotating),
                    Case.of("another secret", false, partnerSecret, rotating),
                    new Case(
                            "a changed body",
                            false,
                            old,
                            "" + sent,
                            good.signatures(),
                            body.replace("600.00", "100.00")),
                    new Case("a changed timestamp", false, old, "" + (sent + 1), good.signatures(), body),
                    new Case(
                            "a cut signature",
                            false,
                            old,
                            "" + sent,
                            good.signatures().substring(0, 20),
                            body),
                    new Case("letters in the signature", false, old, "" + sent, "v1," + "ş".repeat(64), body),
                    new Case("no signature", false, old, "" + sent, "", body),
                    new Case("no number", false, old, "soon", good.signatures(), body)));
            for (long at : new long[] {sent - 400, sent + 3600}) {
                CASES.add(new Case(
                        "signed at " + at, false, old, "" + at, Signatures.veni(old, at, body.getBytes(UTF_8)), body));
            }
        }
    }

    @Test
    void java() throws Exception {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        // The launcher runs a file's first class, so the driver goes between the imports and the snippet's class.
        check(java, "Check.java", block("java").replace("class VeniSignature", """
                class Check {
                    public static void main(String[] args) throws Exception {
                        for (String line : java.nio.file.Files.readAllLines(java.nio.file.Path.of("cases"))) {
                            String[] c = line.split("[|]");
                            byte[] body = java.util.Base64.getDecoder().decode(c[4]);
                            System.out.println(c[0] + ": " + VeniSignature.verify(c[1], c[2], c[3], body));
                        }
                    }
                }
                class VeniSignature"""));
    }

    @Test
    @Tag("system")
    void node() throws Exception {
        check("node", "check.mjs", block("js") + """
                import { readFileSync } from 'node:fs';
                for (const line of readFileSync('cases', 'utf8').trim().split('\\n')) {
                  const c = line.split('|');
                  console.log(`${c[0]}: ${verify(c[1], c[2], c[3], Buffer.from(c[4], 'base64'))}`);
                }
                """);
    }

    @Test
    @Tag("system")
    void python() throws Exception {
        check("python3", "check.py", block("python") + """
                import base64
                for line in open("cases", encoding="utf-8"):
                    c = line.split("|")
                    print(c[0] + ":", str(verify(c[1], c[2], c[3], base64.b64decode(c[4]))).lower())
                """);
    }

    @Test
    @Tag("system")
    void php() throws Exception {
        check("php", "check.php", block("php") + """
                foreach (file('cases') as $line) {
                    $c = explode('|', $line);
                    echo "$c[0]: ", json_encode(verify($c[1], $c[2], $c[3], base64_decode($c[4]))), "\\n";
                }
                """);
    }

    @Test
    void theVectorAndTheSampleRequestAreSignedAsTheServiceSigns() throws IOException {
        Map<String, String> vector = block("text")
                .lines()
                .map(line -> line.split(" +", 2))
                .collect(Collectors.toMap(row -> row[0], row -> row[1]));
        assertThat(Signatures.veni(
                        vector.get("secret"),
                        Long.parseLong(vector.get("timestamp")),
                        vector.get("body").getBytes(UTF_8)))
                .isEqualTo(vector.get("signature"));

        Path request = Files.writeString(folder.resolve("request.http"), block("http"));
        Run.veni("verify", request.toString(), "--secret", vector.get("secret")).expect(0);
    }

    private void check(String interpreter, String file, String program) throws Exception {
        Files.writeString(folder.resolve(file), program);
        Files.write(folder.resolve("cases"), CASES.stream().map(Case::line).toList());
        Path errors = folder.resolve("errors");
        Process process = new ProcessBuilder(interpreter, file)
                .directory(folder.toFile())
                .redirectError(errors.toFile())
                .start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);

        assertThat(process.waitFor()).as(Files.readString(errors)).isZero();
        assertThat(output.lines())
                .containsExactlyElementsOf(CASES.stream()
                        .map(each -> each.name() + ": " + each.accepted())
                        .toList());
    }

    /** The one code block in this language, which both guides must have alike. */
    private static String block(String language) throws IOException {
        List<String> blocks = new ArrayList<>();
        for (String guide : List.of("receivers.md", "receivers.tr.md")) {
            Pattern.compile("(?s)```" + language + "\n(.*?)```")
                    .matcher(Files.readString(Path.of("docs", guide)))
                    .results()
                    .forEach(found -> blocks.add(found.group(1)));
        }
        assertThat(blocks).hasSize(2).containsOnly(blocks.get(0));
        return blocks.get(0);
    }
}
