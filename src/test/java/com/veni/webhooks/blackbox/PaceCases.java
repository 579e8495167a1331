package com.veni.webhooks.blackbox;

import static com.veni.webhooks.testing.Eventually.eventually;
import static com.veni.webhooks.testing.Eventually.steadily;
import static com.veni.webhooks.testing.Json.each;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import com.veni.webhooks.testing.Hook;
import com.veni.webhooks.testing.Owner;
import com.veni.webhooks.testing.Receiver;
import java.time.Duration;
import java.time.Instant;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Limits on one receiver, and what one receiver can do to another. */
abstract class PaceCases extends Cases {
    @Test
    void aRateLimitSpreadsAttemptsAndWaitingUsesNone() {
        startStepped();
        Hook hook = restaurant.subscribe(receiver, "'rate_limit':5");
        restaurant.publishMany(20);
        receiver.await(1);
        steadily(() -> assertThat(receiver.count()).isLessThanOrEqualTo(5));
        Instant start = clock.instant();

        eventually(() -> {
            clock.advance(ofMillis(200));
            assertThat(receiver.count()).isEqualTo(20);
        });

        assertThat(Duration.between(start, clock.instant())).isGreaterThanOrEqualTo(ofSeconds(3));
        hook.awaitCount("delivered", 20);
        assertThat(each(hook.deliveries(), "attempt_count")).containsOnly("1");
    }

    @Test
    void anIdleHourBuysNoBurstAndLiftingTheLimitFreesTheQueue() {
        startStepped();
        Hook hook = restaurant.subscribe(receiver, "'rate_limit':2");
        receiver.await(restaurant.publish());
        clock.advance(ofHours(1));

        restaurant.publishMany(10);

        receiver.await(2);
        steadily(() -> assertThat(receiver.count()).isLessThanOrEqualTo(3));
        hook.patch("'rate_limit':null").expect(200);
        clock.advance(ofSeconds(1));
        hook.awaitCount("delivered", 11);
    }

    @Test
    void maxConcurrencyIsReachedAndNeverPassed() {
        Hook hook = restaurant.subscribe(receiver, "'max_concurrency':3");
        restaurant.publishMany(20);
        hook.awaitCount("delivered", 20);
        receiver.hold();

        restaurant.publishMany(20);

        receiver.await(23);
        steadily(() -> assertThat(receiver.count()).isEqualTo(23));
        receiver.release();
        hook.awaitCount("delivered", 40);
        assertThat(receiver.mostInFlight()).isEqualTo(3);
        assertThat(each(hook.deliveries(), "attempt_count")).containsOnly("1");
    }

    @Test
    void timeoutSecondsIsTheDeadlineOfOneSubscriptionOnly() {
        Hook impatient = restaurant.subscribe(receiver.hold().url() + "/1", STANDARD, "'timeout_seconds':1");
        Hook patient = restaurant.subscribe(receiver.url() + "/2", STANDARD);
        restaurant.publishMany(1);

        impatient.awaitCount("failed", 1);
        receiver.release();

        assertThat(impatient.delivery(each(impatient.deliveries(), "id").get(0)).text("attempts/0/error"))
                .isEqualTo("timeout");
        patient.awaitCount("delivered", 1);
    }

    @Test
    void loweredBoundsRefuseNewValuesAndCapStoredConcurrencyAndTimeouts() {
        startOwn();
        Hook narrow = restaurant.subscribe(receiver.hold(), NONE, "'max_concurrency':8", "'timeout_seconds':60");

        restart("--max-concurrency=2", "--max-timeout=2s", "--max-rate-limit=5");

        narrow.patch("'max_concurrency':3").expectProblem(422, "1 to 2");
        narrow.patch("'timeout_seconds':3").expectProblem(422, "1 to 2");
        narrow.patch("'rate_limit':6").expectProblem(422, "1 to 5");
        String first = restaurant.publishMany(3).get(0);
        receiver.await(2);
        assertThat(narrow.deliveries("status=delivering")).hasSizeLessThanOrEqualTo(2);
        narrow.awaitStatus(first, "exhausted");
    }

    @Test
    void aLoweredBoundCapsAStoredRateLimit() {
        startStepped();
        Hook hook = restaurant.subscribe(receiver, "'rate_limit':1000");
        restart("--max-rate-limit=2");

        restaurant.publishMany(10);

        receiver.await(1);
        steadily(() -> assertThat(receiver.count()).isLessThanOrEqualTo(2));
        eventually(() -> {
            clock.advance(ofSeconds(1));
            assertThat(hook.deliveries("status=delivered")).hasSize(10);
        });
    }

    @Test
    void tenThousandDeliveriesToDeadReceiversOnTheSameHostHoldUpNoHealthyOne() {
        // No hanging attempt ends within the test, so the healthy receiver cannot be served by waiting for one.
        startOwn("--request-timeout=60s");
        Receiver dead = newReceiver().hold();
        Owner unlucky = admin.newRestaurant();
        IntStream.range(0, 20).forEach(n -> unlucky.subscribe(dead.url() + "/" + n));
        assertThat(unlucky.publishMany(500)).hasSize(10_000);
        dead.await(20);
        Hook healthy = restaurant.subscribe(receiver);

        restaurant.publishMany(100);

        healthy.awaitCount("delivered", 100);
        assertThat(dead.count()).isLessThan(500);
        admin.delete(unlucky.path()).expect(204);
    }
}
