package com.veni.webhooks.core.registry;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.veni.webhooks.core.Refusal;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class SecretsTest {
    record Rotation(int afterSeconds, int graceSeconds) {}

    @Provide
    Arbitrary<List<Rotation>> rotations() {
        Arbitrary<Integer> seconds = Arbitraries.integers().between(0, 8);
        return Combinators.combine(seconds, seconds).as(Rotation::new).list().ofMaxSize(15);
    }

    @Property(seed = "1", tries = 200)
    void eachOldSecretSignsForItsOwnGraceUnlessAllAreRevoked(@ForAll("rotations") List<Rotation> rotations) {
        Secrets secrets = Secrets.fresh();
        var promised = new HashMap<String, Long>();
        long now = 0;

        for (Rotation rotation : rotations) {
            now += 1000L * rotation.afterSeconds();
            if (rotation.graceSeconds() == 0) {
                promised.clear();
            }
            promised.put(secrets.current(), now + 1000L * rotation.graceSeconds());
            secrets = secrets.rotated(now, ofSeconds(rotation.graceSeconds()));

            assertThat(promised).doesNotContainKey(secrets.current());
            for (long time = now; time <= now + 9000; time += 500) {
                long at = time;
                List<String> live = secrets.live(at);
                assertThat(live).startsWith(secrets.current());
                assertThat(live.stream().skip(1))
                        .containsExactlyInAnyOrderElementsOf(promised.keySet().stream()
                                .filter(old -> promised.get(old) > at)
                                .toList());
            }
        }
    }

    @Test
    void twentyMaySignAtOnceAndARevocationIsNeverRefused() {
        Secrets full = Stream.iterate(Secrets.fresh(), secrets -> secrets.rotated(0, ofSeconds(1)))
                .skip(19)
                .findFirst()
                .orElseThrow();

        assertThat(full.live(0)).hasSize(20);
        assertThatThrownBy(() -> full.rotated(999, ofSeconds(1)))
                .isInstanceOf(Refusal.class)
                .hasMessageContaining("20");
        assertThat(full.rotated(999, Duration.ZERO).live(999)).hasSize(1);
        assertThat(full.rotated(1000, ofSeconds(1)).live(1000)).hasSize(2);
    }

    @Test
    void noSecretIsPrinted() {
        Secrets secrets = Secrets.fresh().rotated(0, ofSeconds(1));

        assertThat(secrets + " " + secrets.retired()).doesNotContain("whsec_");
    }
}
