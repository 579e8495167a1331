package com.veni.webhooks.blackbox;

import static com.veni.webhooks.testing.Eventually.eventually;
import static com.veni.webhooks.testing.Eventually.pause;
import static com.veni.webhooks.testing.Eventually.steadily;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import com.veni.webhooks.testing.Hook;
import com.veni.webhooks.testing.Receiver.Answer;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The {@code auto_recover} option. */
abstract class AutoRecoverCases extends Cases {
    private static final String RECOVER = "'auto_recover':true";

    @Test
    void aBusyRestaurantWhosePosRestartsGetsEveryOrder() {
        startStepped();
        Hook hook = restaurant.subscribe(receiver.answer(503), RECOVER);
        restaurant.publishMany(40);
        hook.await("enabled", false);
        restaurant.publishMany(10);
        hook.awaitCount("exhausted", 50);

        receiver.answer(200);
        clock.advance(ofSeconds(13));

        hook.await("enabled", true);
        eventually(() -> assertThat(hook.deliveries("status=delivered", "event=order.created"))
                .hasSize(50));
    }

    @Test
    void pingsComeAtTheFastWaitsAndThenHourlyOverARestartToo() {
        Hook hook = disabledByFailures(RECOVER);
        int sent = 0;

        for (Duration wait : List.of(
                ofSeconds(10), ofSeconds(30), ofMinutes(2), ofMinutes(10), ofMinutes(30), ofHours(1), ofHours(1))) {
            clock.advance(wait.minusSeconds(1));
            pause(ofMillis(150));
            assertThat(pings()).as("before the wait of %s", wait).isEqualTo(sent);
            clock.advance(ofMillis(1010));
            int expected = ++sent;
            eventually(() -> assertThat(hook.deliveries("event=webhook.ping")).hasSize(expected));
            if (sent == 3) {
                restart();
            }
        }

        assertThat(hook.get().flag("enabled")).isFalse();
    }

    @Test
    void withoutTheOptionNothingIsPingedUntilItIsTurnedOn() {
        Hook hook = disabledByFailures();
        receiver.answer(200);
        clock.advance(ofHours(2));
        steadily(() -> assertThat(pings()).isZero());

        hook.patch(RECOVER).expect(200);
        clock.advance(ofHours(2));

        hook.await("enabled", true);
    }

    @Test
    void aPersonsDisableIsNeverUndone() {
        Hook afterFailures = disabledByFailures(RECOVER);
        afterFailures.post("disable").expect(200);
        Hook byItsOwner = admin.newRestaurant().signedIn().subscribe(receiver, RECOVER);
        byItsOwner.post("disable").expect(200);
        receiver.answer(200);

        clock.advance(ofHours(2));

        steadily(() -> assertThat(pings()).isZero());
        assertThat(admin.all("webhooks?enabled=true")).isEmpty();
    }

    @Test
    void aDisableWhileThePingIsInFlightWins() {
        Hook hook = disabledByFailures(RECOVER);
        receiver.answer(200).hold();
        clock.advance(ofSeconds(13));
        receiver.await(2);

        hook.post("disable").expect(200);
        receiver.release();

        eventually(() -> assertThat(hook.deliveries("status=delivered")).hasSize(1));
        steadily(() -> assertThat(hook.get().flag("enabled")).isFalse());
    }

    @Test
    void aReceiverThatAnswersOnlyPingsIsTriedLessAndLessOften() {
        Hook hook = disabledByFailures(RECOVER);
        receiver.answer(request -> Answer.of(request.event().equals("webhook.ping") ? 200 : 500));

        // Ten minutes have room for the waits of 10 s, 30 s and 2 m, but not for the next.
        for (int step = 0; step < 30; step++) {
            clock.advance(ofSeconds(20));
            pause(ofMillis(80));
        }

        eventually(() -> assertThat(pings()).isPositive());
        assertThat(pings()).isLessThanOrEqualTo(3);
        assertThat(hook.deliveries("status=delivered", "event=order.created")).isEmpty();
    }

    private Hook disabledByFailures(String... options) {
        startStepped("--disable-after=1");
        Hook hook = restaurant.subscribe(receiver.answer(503), options);
        restaurant.publish();
        hook.await("enabled", false);
        return hook;
    }

    private long pings() {
        return receiver.requests().stream()
                .filter(request -> request.event().equals("webhook.ping"))
                .count();
    }
}
