package com.veni.webhooks.blackbox;

import static com.veni.webhooks.testing.Eventually.eventually;
import static com.veni.webhooks.testing.Eventually.pause;
import static com.veni.webhooks.testing.Eventually.steadily;
import static com.veni.webhooks.testing.Json.each;
import static com.veni.webhooks.testing.Json.quoted;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.veni.webhooks.testing.Hook;
import com.veni.webhooks.testing.Owner;
import com.veni.webhooks.testing.Receiver;
import com.veni.webhooks.testing.Receiver.Answer;
import com.veni.webhooks.testing.Reply;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What counts as success, and when a failure is tried again. */
abstract class RetryCases extends Cases {
    @ParameterizedTest
    @ValueSource(ints = {200, 201, 204, 299})
    void any2xxIsSuccess(int status) {
        Hook hook = restaurant.subscribe(receiver.answer(status));

        Reply delivery = hook.awaitStatus(restaurant.publish(), "delivered");

        assertThat(delivery.number("attempt_count")).isEqualTo(1);
        assertThat(delivery.number("attempts/0/status_code")).isEqualTo(status);
        assertThat(delivery.text("attempts/0/error")).isNull();
        assertThat(delivery.text("attempts/0/fault")).isNull();
        assertThat(delivery.text("next_attempt_at")).isNull();
        assertThat(hook.await("last_delivery_ok", true).text("last_delivery_at"))
                .isNotNull();
    }

    @ParameterizedTest
    @ValueSource(ints = {304, 400, 401, 404, 410, 429, 500, 503})
    void anyOtherStatusIsAFailureThatIsTriedAgain(int status) {
        Hook hook = restaurant.subscribe(receiver.answer(status, 200));

        Reply delivery = hook.awaitStatus(restaurant.publish(), "delivered");

        assertThat(each(delivery.list("attempts"), "status_code")).containsExactly("" + status, "200");
        assertThat(delivery.text("attempts/0/fault")).isEqualTo("receiver");
    }

    @Test
    void aRedirectIsNotFollowedAndTheHistoryShowsWhereItLed() {
        Receiver page = newReceiver();
        receiver.answer(request -> new Answer(302, Map.of("Location", page.url()), ""));
        Hook hook = restaurant.subscribe(receiver, STANDARD);

        Reply delivery = hook.awaitStatus(restaurant.publish(), "failed");

        assertThat(delivery.number("attempts/0/status_code")).isEqualTo(302);
        assertThat(delivery.text("attempts/0")).contains(page.url());
        assertThat(page.count()).isZero();
    }

    @Test
    void aReceiverThatNeverAnswersTimesOut() {
        startOwn("--request-timeout=1s");
        Hook hook = restaurant.subscribe(receiver.hold(), STANDARD);

        Reply delivery = hook.awaitStatus(restaurant.publish(), "failed");

        assertThat(delivery.text("attempts/0/error")).isEqualTo("timeout");
        assertThat(delivery.number("attempts/0/duration_ms")).isBetween(900, 14_000);
        assertThat(delivery.text("attempts/0/status_code")).isNull();
    }

    @Test
    void aDeliveryShowsEachStatusOnItsWay() {
        Hook hook = restaurant.subscribe(receiver.answer(500, 200).hold(), STANDARD, "'max_concurrency':1");
        String first = restaurant.publish();
        receiver.await(1);
        String second = restaurant.publish();

        hook.awaitStatus(first, "delivering");
        assertThat(hook.delivery(second).text("status")).isEqualTo("pending");
        assertThat(each(hook.deliveries("status=delivering"), "id")).containsExactly(first);
        assertThat(each(hook.deliveries("status=pending"), "id")).containsExactly(second);
        receiver.release();

        assertThat(hook.awaitStatus(first, "failed").text("exhausted_reason")).isNull();
        hook.awaitStatus(second, "delivered");
    }

    @Test
    void fastMakesSixAttempts() {
        startStepped();

        assertWaits(restaurant, ofSeconds(10), ofSeconds(30), ofMinutes(2), ofMinutes(10), ofMinutes(30));
    }

    @Test
    void standardMakesEightAttemptsOverFortyFiveHours() {
        startStepped();
        Instant start = clock.instant();

        assertWaits(
                admin.newPartner(),
                ofMinutes(1),
                ofMinutes(5),
                ofMinutes(30),
                ofHours(2),
                ofHours(6),
                ofHours(12),
                ofHours(24));

        assertThat(Duration.between(start, clock.instant()))
                .isCloseTo(ofHours(44).plusMinutes(36), ofSeconds(1));
    }

    @Test
    void noneMakesOneAttempt() {
        Hook hook = restaurant.subscribe(receiver.answer(500), NONE);

        Reply delivery = hook.awaitStatus(restaurant.publish(), "exhausted");

        assertThat(delivery.text("exhausted_reason")).isEqualTo("attempts_used");
        steadily(() -> assertThat(receiver.count()).isEqualTo(1));
    }

    @Test
    void eachWaitHasItsOwnJitterOfAFifthEitherWay() {
        use(installation().start(clock, new Random(7)));
        Hook hook = restaurant.subscribe(receiver.answer(500), STANDARD, "'disable_after':0");
        restaurant.publishMany(100);
        hook.awaitCount("failed", 100);

        List<Long> waits = each(hook.deliveries(), "next_attempt_at").stream()
                .map(due ->
                        Duration.between(clock.instant(), Instant.parse(due)).toMillis())
                .toList();

        assertThat(Collections.min(waits)).isBetween(48_000L, 51_000L);
        assertThat(Collections.max(waits)).isBetween(69_000L, 72_000L);
        assertThat(waits).filteredOn(wait -> wait < 60_000).hasSizeBetween(30, 70);
    }

    @Test
    void aWaitingRetryKeepsItsTimeOverARestart() {
        startStepped();
        Hook hook = restaurant.subscribe(receiver.answer(500, 200));
        String id = restaurant.publish();
        hook.awaitStatus(id, "failed");

        restart();
        steadily(() -> assertThat(receiver.count()).isEqualTo(1));
        clock.advance(ofSeconds(11));

        hook.awaitStatus(id, "delivered", 2);
    }

    @Test
    void oneEventKeepsSeparateRetriesAtEachSubscription() {
        Hook dead = restaurant.subscribe(receiver.answer(500));
        Hook shaky = restaurant.subscribe(newReceiver().answer(500, 500, 200));
        Hook healthy = restaurant.subscribe(newReceiver());

        Reply accepted =
                admin.post("events", restaurant.event("order.created", "{}")).expect(202);

        assertThat(each(accepted.list("deliveries"), "id")).hasSize(3).doesNotHaveDuplicates();
        dead.awaitStatus(onlyDelivery(dead), "exhausted", 6);
        shaky.awaitStatus(onlyDelivery(shaky), "delivered", 3);
        healthy.awaitStatus(onlyDelivery(healthy), "delivered", 1);
    }

    @Test
    void aWaitingRetryFollowsANewUrl() {
        startStepped();
        Receiver moved = newReceiver();
        Hook hook = restaurant.subscribe(receiver.answer(500));
        String id = restaurant.publish();
        hook.awaitStatus(id, "failed");

        hook.patch("'url':" + quoted(moved.url())).expect(200);
        clock.advance(ofMinutes(1));

        hook.awaitStatus(id, "delivered");
        assertThat(moved.deliveryIds()).containsExactly(id);
        assertThat(receiver.count()).isEqualTo(1);
    }

    @Test
    void aWaitingRetryIsNotSentAfterADisableOrDelete() {
        startStepped();
        Hook disabled = restaurant.subscribe(receiver.answer(500).url() + "/disabled");
        Hook deleted = restaurant.subscribe(receiver.url() + "/deleted");
        restaurant.publishMany(1);
        disabled.awaitCount("failed", 1);
        deleted.awaitCount("failed", 1);

        disabled.post("disable").expect(200);
        admin.delete(deleted.path()).expect(204);
        clock.advance(ofHours(1));

        eventually(() -> assertThat(each(admin.all("deliveries"), "exhausted_reason"))
                .containsExactlyInAnyOrder("subscription_disabled", "subscription_deleted"));
        steadily(() -> assertThat(receiver.count()).isEqualTo(2));
    }

    @Test
    void anExceptionInTheMiddleOfAnAttemptLosesNothing() {
        var broken = new AtomicBoolean(true);
        use(SharedService.quickRetries(installation()).start(Clock.systemUTC(), () -> {
            if (broken.getAndSet(false)) {
                throw new IllegalStateException("A bug, planted by a test");
            }
            return 0;
        }));
        Hook hook = restaurant.subscribe(receiver.answer(500, 200));
        String id = restaurant.publish();

        hook.awaitStatus(id, "delivered");

        assertThat(broken).isFalse();
        assertThat(receiver.deliveryIds()).containsOnly(id);
    }

    private static String onlyDelivery(Hook hook) {
        List<String> ids = each(hook.deliveries(), "id");
        assertThat(ids).hasSize(1);
        return ids.get(0);
    }

    /** On the owner's default profile. */
    private void assertWaits(Owner owner, Duration... waits) {
        Hook hook = owner.subscribe(receiver.answer(503));
        String id = owner.publish();
        for (int made = 1; made <= waits.length; made++) {
            Instant due = hook.awaitStatus(id, "failed", made).instant("next_attempt_at");
            assertThat(due).isCloseTo(clock.instant().plus(waits[made - 1]), within(2, ChronoUnit.MILLIS));
            clock.set(due.minusSeconds(1));
            pause(ofMillis(120));
            assertThat(receiver.count()).isEqualTo(made);
            clock.set(due);
        }
        Reply last = hook.awaitStatus(id, "exhausted", waits.length + 1);
        assertThat(last.text("exhausted_reason")).isEqualTo("attempts_used");
        assertThat(last.text("next_attempt_at")).isNull();
        assertThat(receiver.count()).isEqualTo(last.number("attempt_count")).isEqualTo(waits.length + 1);
    }
}
