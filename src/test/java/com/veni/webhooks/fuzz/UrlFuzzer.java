package com.veni.webhooks.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.veni.webhooks.core.ReceiverUrl;
import com.veni.webhooks.core.Refusal;

/** A URL is refused, or names a domain and makes a request line that nothing can break out of. */
public final class UrlFuzzer {
    private UrlFuzzer() {}

    public static void fuzzerTestOneInput(byte[] input) {
        ReceiverUrl url;
        try {
            url = ReceiverUrl.parse("url", new String(input, UTF_8));
        } catch (Refusal refusal) {
            assertThat(refusal.field()).isEqualTo("url");
            return;
        }
        assertThat(url.host()).matches("[a-z0-9_.-]+").doesNotMatch("[0-9.]+");
        assertThat(url.port()).isBetween(1, 65_535);
        assertThat(url.target()).matches("/[!-~]*").doesNotContain("#");
        // It is stored as text, and parsed again before it is used.
        assertThat(ReceiverUrl.parse("url", url.text())).isEqualTo(url);
        assertThat(ReceiverUrl.parse("url", url.origin()).origin()).isEqualTo(url.origin());
    }
}
