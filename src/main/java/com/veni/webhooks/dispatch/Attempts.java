package com.veni.webhooks.dispatch;

import static java.util.Objects.requireNonNull;

import com.veni.webhooks.core.AttemptError;
import com.veni.webhooks.core.delivery.Attempt;
import com.veni.webhooks.core.delivery.ExhaustedReason;
import com.veni.webhooks.core.delivery.Exposure;
import com.veni.webhooks.core.delivery.Job;
import com.veni.webhooks.core.delivery.Next;
import com.veni.webhooks.core.registry.Subscription;
import com.veni.webhooks.store.Directory;
import java.time.Clock;
import java.util.function.Supplier;

/** Takes a claimed delivery through the authorization check and its request, to an outcome. Lives on the loop. */
final class Attempts {
    private final Pacer pacer;
    private final Directory directory;
    private final Authorization authorization;
    private final Courier courier;
    private final Outcomes outcomes;
    private final Supplier<Tenure> tenure;
    private final Clock clock;

    private int sending;

    Attempts(
            Loop loop,
            Directory directory,
            Authorization authorization,
            Courier courier,
            Outcomes outcomes,
            Supplier<Tenure> tenure,
            Clock clock) {
        this.pacer = new Pacer(loop);
        this.directory = directory;
        this.authorization = authorization;
        this.courier = courier;
        this.outcomes = outcomes;
        this.tenure = tenure;
        this.clock = clock;
    }

    void start(Job job, Slot slot) {
        outcomes.expect(job.claim());
        sending++;
        pacer.add(() -> send(job, slot));
    }

    private void send(Job job, Slot slot) {
        authorization.check(subscriptionOf(job), job.event().name()).onComplete(answer -> {
            // Looked up again: it may have been disabled or given a new URL while the check was made.
            Subscription subscription = subscriptionOf(job);
            boolean atMostOnce = subscription.settings().atMostOnce();
            if (!subscription.active() || !tenure.get().standsFor(slot.node())) {
                unattempted(job, slot, Next.released(job.claim(), clock.millis()));
            } else if (atMostOnce && job.claim().exposure() == Exposure.IN_THIS_RUN) {
                // The profile became none while this retry waited.
                unattempted(job, slot, new Next.Exhausted(ExhaustedReason.ATTEMPTS_USED));
            } else if (answer.failed()) {
                attempted(
                        job,
                        slot,
                        Attempt.unsent(
                                clock.millis(),
                                AttemptError.AUTHORIZER_UNAVAILABLE,
                                answer.cause().getMessage()));
            } else if (!answer.result()) {
                unattempted(job, slot, new Next.Exhausted(ExhaustedReason.NOT_AUTHORIZED));
            } else {
                courier.send(subscription, job.claim().delivery(), job.event(), atMostOnce)
                        .onSuccess(attempt -> attempted(job, slot, attempt));
            }
        });
    }

    boolean idle() {
        return sending == 0;
    }

    private void attempted(Job job, Slot slot, Attempt attempt) {
        sending--;
        outcomes.attempted(job, slot, attempt);
    }

    private void unattempted(Job job, Slot slot, Next next) {
        sending--;
        outcomes.unattempted(job, slot, next);
    }

    private Subscription subscriptionOf(Job job) {
        return requireNonNull(directory.subscription(job.claim().subscription()));
    }
}
