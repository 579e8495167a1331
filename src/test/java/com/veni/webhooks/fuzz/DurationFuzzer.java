package com.veni.webhooks.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofDays;
import static org.assertj.core.api.Assertions.assertThat;

import com.veni.webhooks.core.Durations;
import java.time.Duration;

/** A duration is refused in our own words, or is small enough to add to any time. */
public final class DurationFuzzer {
    private DurationFuzzer() {}

    public static void fuzzerTestOneInput(byte[] input) {
        String text = new String(input, UTF_8);
        Duration duration;
        try {
            duration = Durations.parse(text);
        } catch (IllegalArgumentException refusal) {
            assertThat(refusal).hasMessageStartingWith("'" + text + "' is");
            return;
        }
        assertThat(duration).isBetween(Duration.ZERO, ofDays(36_500));
    }
}
