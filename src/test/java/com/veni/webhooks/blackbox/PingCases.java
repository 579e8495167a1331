package com.veni.webhooks.blackbox;

import static com.veni.webhooks.testing.Eventually.steadily;
import static com.veni.webhooks.testing.Json.each;
import static com.veni.webhooks.testing.Json.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.veni.webhooks.testing.Hook;
import com.veni.webhooks.testing.Received;
import com.veni.webhooks.testing.Reply;
import org.junit.jupiter.api.Test;

/** The test event. */
abstract class PingCases extends Cases {
    @Test
    void aPingIsSignedLikeAnyDeliveryAndShowsInTheHistory() {
        Hook hook = restaurant.signedIn().subscribe(receiver, "'events':['order.ready']");

        Reply result = hook.post("test").expect(200);

        Received ping = receiver.requests().get(0);
        assertThat(result.flag("ok")).isTrue();
        assertThat(result.number("status_code")).isEqualTo(200);
        assertThat(result.number("duration_ms")).isNotNegative();
        assertThat(result.text("error")).isNull();
        assertThat(result.text("delivery_id")).isEqualTo(ping.deliveryId()).isEqualTo(ping.text("id"));
        assertThat(ping.event()).isEqualTo(ping.text("event")).isEqualTo("webhook.ping");
        assertThat(ping.text("data")).isEqualTo(json("{'test':true}"));
        assertThat(ping.signedWith(hook.secret())).isTrue();
        assertThat(each(hook.deliveries(), "event")).containsExactly("webhook.ping");
        assertThat(hook.delivery(ping.deliveryId()).text("body")).isEqualTo(ping.body());
        assertThat(hook.get().text("last_delivery_ok")).isNull();
        assertThat(hook.get().text("last_delivery_at")).isNull();
    }

    @Test
    void aFailedPingIsTriedOnceAndIsNoDeadLetter() {
        Hook hook = restaurant.subscribe(receiver.answer(500), "'disable_after':1");

        Reply result = hook.post("test").expect(200);

        assertThat(result.flag("ok")).isFalse();
        assertThat(result.number("status_code")).isEqualTo(500);
        assertThat(result.text("error")).isNotNull();
        assertThat(each(hook.deliveries(), "id")).containsExactly(result.text("delivery_id"));
        assertThat(hook.deliveries("status=exhausted")).isEmpty();
        assertThat(hook.post("replay").number("count")).isZero();
        steadily(() -> assertThat(receiver.count()).isEqualTo(1));
        assertThat(hook.get().number("consecutive_failures")).isZero();
        assertThat(hook.get().flag("enabled")).isTrue();
    }

    @Test
    void aPingReachesADisabledSubscriptionAndChangesNothing() {
        Hook hook = restaurant.subscribe(receiver.answer(500, 200), "'disable_after':1");
        restaurant.publish();
        Reply before = hook.await("enabled", false);

        assertThat(hook.post("test").flag("ok")).isTrue();

        assertThat(hook.get().json()).isEqualTo(before.json());
    }

    @Test
    void thePingIsNotAnEventType() {
        assertThat(each(admin.all("event-types"), "name")).doesNotContain("webhook.ping");
        admin.post("events", restaurant.event("webhook.ping", "{}")).expectProblem(422, "webhook.");
        restaurant.trySubscribe(receiver.url(), "'events':['webhook.ping']").expectProblem(422, "webhook.ping");
        admin.put("event-types/webhook.ping", json("{'description':'d','audience':['restaurant']}"))
                .expectProblem(422);
    }
}
