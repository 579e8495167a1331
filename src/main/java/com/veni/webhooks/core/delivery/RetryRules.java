package com.veni.webhooks.core.delivery;

import com.veni.webhooks.core.AttemptError;
import com.veni.webhooks.core.Exchange;
import com.veni.webhooks.core.registry.RetryProfile;
import java.time.Duration;
import java.util.List;
import java.util.random.RandomGenerator;

/** The retry profiles, and the one function that says what follows an attempt. */
public record RetryRules(List<Duration> fast, List<Duration> standard) {
    private static final double JITTER = 0.2;
    private static final Duration LONGEST_PROBE_WAIT = Duration.ofHours(1);
    private static final Next DELIVERED = new Next.Delivered();

    public Next after(Exchange exchange, RetryProfile profile, int step, long now, RandomGenerator random) {
        if (exchange.ok()) {
            return DELIVERED;
        }
        if (profile == RetryProfile.NONE && !exchange.ourFault()) {
            return new Next.Exhausted(ExhaustedReason.ATTEMPTS_USED);
        }
        if (profile == RetryProfile.NONE && exchange.mayHaveLeft()) {
            return new Next.Exhausted(ExhaustedReason.OUTCOME_UNKNOWN);
        }
        if (exchange.error() == AttemptError.INTERRUPTED) {
            // The attempt that was cut off is made again, even if it was the last of the run.
            return new Next.Waiting(Status.FAILED, now, step);
        }
        List<Duration> waits = profile == RetryProfile.STANDARD ? standard : fast;
        if (step >= waits.size()) {
            return new Next.Exhausted(ExhaustedReason.ATTEMPTS_USED);
        }
        double jitter = 1 + JITTER * (2 * random.nextDouble() - 1);
        return new Next.Waiting(Status.FAILED, now + Math.round(waits.get(step).toMillis() * jitter), step + 1);
    }

    /** How long a disabled subscription waits for its next recovery ping. */
    public Duration probeWait(int probesMade) {
        return probesMade < fast.size() ? fast.get(probesMade) : LONGEST_PROBE_WAIT;
    }
}
