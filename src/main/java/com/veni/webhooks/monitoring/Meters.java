package com.veni.webhooks.monitoring;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import com.veni.webhooks.core.AttemptError;
import com.veni.webhooks.core.Texts;
import com.veni.webhooks.core.delivery.Attempt;
import com.veni.webhooks.core.delivery.ExhaustedReason;
import com.veni.webhooks.core.delivery.Next;
import com.veni.webhooks.core.delivery.Observer;
import com.veni.webhooks.core.delivery.Outcome;
import com.veni.webhooks.core.event.Event;
import com.veni.webhooks.core.event.RoutedEvent;
import com.veni.webhooks.store.sql.Writer;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Timer;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;
import java.util.stream.LongStream;

/** Counts and times this node's work. Every series is made up front, so recording looks none up and adds none. */
public final class Meters implements Observer, Writer.Watcher {
    private static final long[] COMMIT_MS = {1, 2, 5, 10, 25, 50, 100, 250, 500, 1_000, 5_000};
    private static final long[] ATTEMPT_MS = {10, 25, 50, 100, 250, 500, 1_000, 2_500, 5_000, 15_000, 60_000};
    private static final long[] LATENCY_MS = {
        5, 10, 25, 50, 100, 250, 500, 1_000, 2_500, 5_000, 15_000, 60_000, 300_000, 3_600_000, 86_400_000
    };

    final PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);

    private final Counter accepted = counter("veni.events.accepted", "Events stored.");
    private final Counter unrouted = counter("veni.events.unrouted", "Events stored that matched no subscription.");
    private final Counter succeeded = attempts("success", "none");
    private final Map<AttemptError, Counter> failed = new EnumMap<>(AttemptError.class);
    private final Map<ExhaustedReason, Counter> exhausted = new EnumMap<>(ExhaustedReason.class);
    private final Timer attemptTime = timer("veni.attempt.duration", "Time that a request took.", ATTEMPT_MS);
    private final Timer firstLatency = latency("first");
    private final Timer laterLatency = latency("later");
    private final Timer commitTime = timer("veni.commit.duration", "Time of a write transaction.", COMMIT_MS);
    private final Counter commitFailures = counter("veni.commit.failures", "Commits that a database outage failed.");

    public Meters() {
        for (AttemptError error : AttemptError.values()) {
            failed.put(error, attempts(Texts.of(error), Texts.of(error.fault)));
        }
        for (ExhaustedReason reason : ExhaustedReason.values()) {
            // Those that a disable or a delete sets aside pass no observer.
            if (reason != ExhaustedReason.SUBSCRIPTION_DISABLED && reason != ExhaustedReason.SUBSCRIPTION_DELETED) {
                exhausted.put(
                        reason,
                        counter("veni.deliveries.exhausted", "Deliveries given up.", "reason", Texts.of(reason)));
            }
        }
    }

    @Override
    public void accepted(RoutedEvent event) {
        accepted.increment();
        if (event.routes().isEmpty()) {
            unrouted.increment();
        }
    }

    @Override
    public void recorded(Event event, Outcome outcome) {
        if (outcome.next() instanceof Next.Exhausted ended && exhausted.containsKey(ended.reason())) {
            exhausted.get(ended.reason()).increment();
        }
        Attempt attempt = outcome.attempt();
        if (attempt == null) {
            return;
        }
        if (attempt.url() != null) {
            attemptTime.record(attempt.durationMs(), MILLISECONDS);
        }
        AttemptError error = attempt.exchange().error();
        if (error == null) {
            succeeded.increment();
            (outcome.claim().attemptCount() == 0 ? firstLatency : laterLatency)
                    .record(Math.max(0, outcome.at() - event.createdAt()), MILLISECONDS);
        } else {
            requireNonNull(failed.get(error)).increment();
        }
    }

    @Override
    public void committed(long nanos) {
        commitTime.record(nanos, NANOSECONDS);
    }

    @Override
    public void unavailable() {
        commitFailures.increment();
    }

    private Counter attempts(String outcome, String fault) {
        return counter("veni.attempts", "Attempts recorded.", "outcome", outcome, "fault", fault);
    }

    private Timer latency(String attempt) {
        return timer("veni.delivery.latency", "Time from publish to the 2xx.", LATENCY_MS, "attempt", attempt);
    }

    private Counter counter(String name, String help, String... labels) {
        return Counter.builder(name).description(help).tags(labels).register(registry);
    }

    private Timer timer(String name, String help, long[] bucketsMs, String... labels) {
        return Timer.builder(name)
                .description(help)
                .tags(labels)
                .serviceLevelObjectives(
                        LongStream.of(bucketsMs).mapToObj(Duration::ofMillis).toArray(Duration[]::new))
                .register(registry);
    }
}
