package com.veni.webhooks.core;

import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.time.Duration;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DurationsTest {
    @Property(seed = "1", tries = 200)
    void eachUnitMeansWhatItSays(@ForAll @IntRange(max = 36_500) int n) {
        assertThat(Stream.of("ms", "s", "m", "h", "d").map(unit -> Durations.parse(n + unit)))
                .containsExactly(Duration.ofMillis(n), ofSeconds(n), ofMinutes(n), ofHours(n), ofDays(n));
    }

    @Test
    void spacingChangesNothing() {
        assertThat(Durations.parse(" 15 s\r\n")).isEqualTo(ofSeconds(15));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "15",
                "s",
                "-1s",
                "1.5h",
                "1,5h",
                "1M",
                "1h30m",
                "PT1S",
                "١s",
                "36501d",
                "99999999999999999999s"
            })
    void anythingElseIsRefusedAndQuoted(String text) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Durations.parse(text))
                .withMessageStartingWith("'" + text + "' is");
    }
}
