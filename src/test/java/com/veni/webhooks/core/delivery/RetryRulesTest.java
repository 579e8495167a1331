package com.veni.webhooks.core.delivery;

import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import com.veni.webhooks.core.AttemptError;
import com.veni.webhooks.core.Exchange;
import com.veni.webhooks.core.registry.RetryProfile;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class RetryRulesTest {
    private static final long NOW = 1_800_000_000_000L;
    private static final Exchange REFUSED = new Exchange(500, AttemptError.HTTP_STATUS, null, null, true);
    private static final RetryRules RULES =
            new RetryRules(List.of(ofSeconds(10), ofSeconds(30)), List.of(ofMinutes(1), ofHours(2), ofHours(24)));

    private final Random random = new Random(1);

    @Property(seed = "1", tries = 50)
    void successEndsAnyRun(@ForAll RetryProfile profile, @ForAll @IntRange(max = 9) int step) {
        assertThat(RULES.after(new Exchange(204, null, null, null, true), profile, step, NOW, random)
                        .status())
                .isEqualTo(Status.DELIVERED);
    }

    @Property(seed = "1", tries = 300)
    void aRunTakesEachWaitInTurnWithinAFifthAndThenEnds(
            @ForAll AttemptError error, @ForAll boolean fast, @ForAll long seed) {
        Exchange failure = error == AttemptError.INTERRUPTED ? REFUSED : Exchange.unsent(error, null);
        RetryProfile profile = fast ? RetryProfile.FAST : RetryProfile.STANDARD;
        var jitter = new Random(seed);
        int step = 0;

        for (Duration wait : fast ? RULES.fast() : RULES.standard()) {
            var next = (Next.Waiting) RULES.after(failure, profile, step, NOW, jitter);
            assertThat(next.status()).isEqualTo(Status.FAILED);
            assertThat(next.dueAt() - NOW).isBetween(wait.toMillis() * 4 / 5, wait.toMillis() * 6 / 5);
            step = next.step();
        }

        assertThat(RULES.after(failure, profile, step, NOW, jitter))
                .isEqualTo(new Next.Exhausted(ExhaustedReason.ATTEMPTS_USED));
    }

    @Test
    void theJitterIsEvenOverItsWholeRange() {
        Map<Long, Long> bySecond = Stream.generate(
                        () -> (Next.Waiting) RULES.after(REFUSED, RetryProfile.FAST, 0, 0, random))
                .limit(4000)
                .collect(Collectors.groupingBy(next -> Math.min(11, next.dueAt() / 1000), Collectors.counting()));

        assertThat(bySecond).containsOnlyKeys(8L, 9L, 10L, 11L);
        assertThat(bySecond.values()).allMatch(count -> count > 900 && count < 1100);
    }

    @Property(seed = "1", tries = 100)
    void noneTriesAgainOnlyAfterAFaultOfOursWithNothingSent(@ForAll AttemptError error, @ForAll boolean mayHaveLeft) {
        var failure = new Exchange(null, error, null, null, mayHaveLeft);

        Next next = RULES.after(failure, RetryProfile.NONE, 0, NOW, new Random(2));

        if (!failure.ourFault()) {
            assertThat(next).isEqualTo(new Next.Exhausted(ExhaustedReason.ATTEMPTS_USED));
        } else if (mayHaveLeft) {
            assertThat(next).isEqualTo(new Next.Exhausted(ExhaustedReason.OUTCOME_UNKNOWN));
        } else {
            assertThat(next)
                    .isInstanceOf(Next.Waiting.class)
                    .isEqualTo(RULES.after(failure, RetryProfile.FAST, 0, NOW, new Random(2)));
        }
    }

    @Test
    void anAttemptThatWasCutOffIsMadeAgainAtOnceEvenIfItWasTheLast() {
        var cutOff = new Exchange(null, AttemptError.INTERRUPTED, null, null, true);

        assertThat(RULES.after(cutOff, RetryProfile.FAST, 2, NOW, random))
                .isEqualTo(new Next.Waiting(Status.FAILED, NOW, 2));
    }

    @Test
    void probesFollowTheFastWaitsAndThenComeHourly() {
        assertThat(Stream.of(0, 1, 2, 1000).map(RULES::probeWait))
                .containsExactly(ofSeconds(10), ofSeconds(30), ofHours(1), ofHours(1));
    }
}
