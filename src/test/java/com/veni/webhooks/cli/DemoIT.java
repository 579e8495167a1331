package com.veni.webhooks.cli;

import static com.veni.webhooks.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.veni.webhooks.testing.Api;
import com.veni.webhooks.testing.Database;
import com.veni.webhooks.testing.Installation;
import com.veni.webhooks.testing.Jar;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class DemoIT {
    @Test
    void showsRealDeliveriesStaysUpAndLeavesNothingBehind() throws IOException {
        try (var taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                var installation = Installation.on(Database.SQLITE)) {
            // An operator's own settings must not lead the demo to real data.
            installation.withEnvironment("VENI_DATABASE_URL", "not-a-database");
            Jar demo = installation.runJar("demo", "--port=" + taken.getLocalPort());
            eventually(() -> assertThat(demo.log()).contains("Ctrl-C"));

            assertThat(demo.log())
                    .containsSubsequence(
                            "order.created: signature verified, answered 200",
                            "\"total\":240.50",
                            "delivery.assigned: signature verified, answered 200",
                            "\"event_type\"",
                            "order.ready: signature verified, answered 503",
                            "order.ready: signature verified, answered 200",
                            "503, then 200");

            MatchResult link = find("Sahil Pide's portal: +http://127.0.0.1:(\\d+)(\\S+)", demo.log());
            assertThat(new Api(Integer.parseInt(link.group(1)), null)
                            .get(link.group(2))
                            .expect(200)
                            .body())
                    .contains("Sahil Pide");
            assertThat(demo.log()).contains(link.group(1) + "/console");

            MatchResult curl = find("curl http://127.0.0.1:(\\d+)(\\S+) .*Bearer ([^']+)'.* -d '(.+)'", demo.log());
            new Api(Integer.parseInt(curl.group(1)), curl.group(3))
                    .post(curl.group(2), curl.group(4))
                    .expect(202);
            eventually(() -> assertThat(demo.log()).containsSubsequence("Ctrl-C", "signature verified"));

            Path scratch = Path.of(find("scratch folder (\\S+)", demo.log()).group(1));
            assertThat(scratch).isNotEmptyDirectory();
            demo.signal("TERM");
            demo.awaitExit();
            assertThat(scratch).doesNotExist();
        }
    }

    private static MatchResult find(String pattern, String text) {
        return Pattern.compile(pattern).matcher(text).results().findFirst().orElseThrow(() -> new AssertionError(text));
    }
}
