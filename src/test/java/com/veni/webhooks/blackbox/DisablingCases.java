package com.veni.webhooks.blackbox;

import static com.veni.webhooks.testing.Eventually.steadily;
import static com.veni.webhooks.testing.Json.each;
import static com.veni.webhooks.testing.Json.json;
import static java.time.Duration.ofHours;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.veni.webhooks.testing.Hook;
import com.veni.webhooks.testing.Owner;
import com.veni.webhooks.testing.Reply;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Disabling after failures or by hand, and coming back from it. */
abstract class DisablingCases extends Cases {
    @Test
    void theTwentiethFailedAttemptInARowDisables() {
        Hook hook = restaurant.subscribe(receiver.answer(500));
        restaurant.publishMany(3);
        hook.awaitCount("exhausted", 3);
        hook.patch(STANDARD).expect(200);
        hook.awaitStatus(restaurant.publish(), "failed");
        Reply nearly = hook.await("consecutive_failures", 19);
        assertThat(nearly.flag("enabled")).isTrue();
        assertThat(nearly.text("disabled_at")).isNull();

        restaurant.publish();

        Reply disabled = hook.await("enabled", false);
        assertThat(disabled.number("consecutive_failures")).isEqualTo(20);
        assertThat(disabled.text("disabled_reason")).isNotBlank();
        assertThat(disabled.instant("disabled_at")).isCloseTo(Instant.now(), within(1, ChronoUnit.MINUTES));
        assertThat(disabled.flag("last_delivery_ok")).isFalse();
        hook.awaitCount("exhausted", 5);
        assertThat(each(hook.deliveries(), "exhausted_reason"))
                .containsExactly(
                        "subscription_disabled",
                        "subscription_disabled",
                        "attempts_used",
                        "attempts_used",
                        "attempts_used");
        assertThat(receiver.count()).isEqualTo(20);
    }

    @Test
    void oneSuccessResetsTheCount() {
        Hook hook = restaurant.subscribe(receiver.answer(500, 500, 200, 500, 500, 200), "'disable_after':3");

        hook.awaitStatus(restaurant.publish(), "delivered", 3);
        hook.awaitStatus(restaurant.publish(), "delivered", 3);

        assertThat(hook.await("consecutive_failures", 0).flag("enabled")).isTrue();
    }

    @Test
    void theCountOutlivesARestartAndTheOperatorSetsItsLimit() {
        startOwn("--disable-after=2");
        Hook hook = restaurant.subscribe(receiver.answer(500), NONE);
        hook.awaitStatus(restaurant.publish(), "exhausted");

        restart();
        restaurant.publish();

        assertThat(hook.await("enabled", false).number("consecutive_failures")).isEqualTo(2);
    }

    @Test
    void aLimitOfZeroNeverDisables() {
        Hook hook = restaurant.subscribe(receiver.answer(500), "'disable_after':0");

        restaurant.publishMany(5);

        assertThat(hook.await("consecutive_failures", 30).flag("enabled")).isTrue();
    }

    @Test
    void oneFailureAfterEnablingCountsAsOne() {
        Hook hook = restaurant.subscribe(receiver.answer(500), STANDARD, "'disable_after':2");
        restaurant.publishMany(2);
        hook.await("enabled", false);

        Reply enabled = hook.post("enable").expect(200);
        hook.awaitStatus(restaurant.publish(), "failed");

        assertThat(enabled.number("consecutive_failures")).isZero();
        assertThat(enabled.text("disabled_reason")).isNull();
        assertThat(enabled.text("disabled_at")).isNull();
        assertThat(hook.await("consecutive_failures", 1).flag("enabled")).isTrue();
    }

    @Test
    void eventsForADisabledSubscriptionWaitOnTheDeadLetterList() {
        Hook hook = restaurant.subscribe(receiver);
        hook.post("disable").expect(200);

        String id = restaurant.publish();

        assertThat(hook.awaitStatus(id, "exhausted", 0).text("exhausted_reason"))
                .isEqualTo("subscription_disabled");
        hook.post("enable").expect(200);
        steadily(() -> assertThat(receiver.count()).isZero());
        assertThat(hook.post("replay").expect(202).number("count")).isEqualTo(1);
        hook.awaitStatus(id, "delivered");
    }

    @Test
    void anAttemptInFlightAtADisableIsStillRecorded() {
        Hook hook = restaurant.subscribe(receiver.hold());
        String id = restaurant.publish();
        receiver.await(1);

        hook.post("disable").expect(200);
        receiver.release();

        hook.awaitStatus(id, "delivered", 1);
        assertThat(hook.post("enable", "'replay':true").expect(200).flag("enabled"))
                .isTrue();
        steadily(() -> assertThat(receiver.count()).isEqualTo(1));
    }

    @Test
    void enablingWithReplayResendsThisOutageButNoEarlierDeadLetter() {
        Hook hook = restaurant.subscribe(receiver.answer(500), "'disable_after':8");
        String earlier = restaurant.publish();
        hook.awaitStatus(earlier, "exhausted");
        receiver.answer(200);
        hook.awaitStatus(restaurant.publish(), "delivered");
        receiver.answer(500);
        String usedUp = restaurant.publish();
        hook.awaitStatus(usedUp, "exhausted");
        String cutShort = restaurant.publish();
        hook.await("enabled", false);
        String meanwhile = restaurant.publish();
        receiver.answer(200);

        hook.post("enable", "'replay':true").expect(200);

        Stream.of(usedUp, cutShort, meanwhile).forEach(id -> hook.awaitStatus(id, "delivered"));
        assertThat(each(hook.deliveries("status=exhausted"), "id")).containsExactly(earlier);
    }

    @Test
    void noEventIsLostWhileASubscriptionIsSwitchedOffAndOnUnderLoad() {
        Hook hook = restaurant.subscribe(receiver);
        var switching = CompletableFuture.runAsync(() -> {
            for (int i = 0; i < 10; i++) {
                hook.post("disable").expect(200);
                hook.post("enable", "'replay':true").expect(200);
            }
        });
        var accepted = new ArrayList<String>();
        do {
            accepted.addAll(restaurant.publishMany(3));
        } while (!switching.isDone());
        switching.join();

        hook.awaitCount("delivered", accepted.size());
        assertThat(receiver.deliveryIds()).containsExactlyInAnyOrderElementsOf(accepted);
    }

    @Test
    void anOwnerEnablesWhatItOrFailuresDisabledButNotWhatTheOperatorDid() {
        Hook own = restaurant.signedIn().subscribe(receiver.answer(500));
        var operators = new Hook(admin, restaurant.path() + "/webhooks/" + own.id(), own.id(), own.secret());
        own.post("disable").expect(200);
        own.post("enable").expect(200);
        operators.patch("'disable_after':1").expect(200);
        restaurant.publish();
        own.await("enabled", false);
        own.post("enable").expect(200);

        operators.post("disable").expect(200);

        own.post("enable").expectProblem(403);
        own.post("disable");
        own.post("enable").expectProblem(403);
        operators.post("enable").expect(200);
    }

    @Test
    void theOperatorUndoesTheAutomaticDisablesSinceAGivenTime() {
        startStepped("--disable-after=1");
        Hook before = restaurant.subscribe(receiver.answer(500).url() + "/before");
        restaurant.publish();
        before.await("enabled", false);
        clock.advance(ofHours(1));
        Instant outage = clock.instant();
        Owner other = admin.newRestaurant();
        Hook during = other.subscribe(receiver);
        String id = other.publish();
        during.await("enabled", false);
        Hook byHand = admin.newRestaurant().subscribe(receiver);
        byHand.post("disable").expect(200);
        receiver.answer(200);

        admin.post("webhooks/enable").expectProblem(422, "disabled_since");
        admin.post("webhooks/enable", json("{'disabled_since':'%s','replay':true}", outage))
                .expect(200);

        during.awaitStatus(id, "delivered");
        assertThat(each(admin.all("webhooks?enabled=true"), "id")).containsExactly(during.id());
        assertThat(each(admin.all("webhooks?enabled=false"), "id")).containsExactly(byHand.id(), before.id());
        assertThat(admin.all("webhooks?limit=1")).hasSize(3);
    }
}
