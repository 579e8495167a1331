package com.veni.webhooks.blackbox;

import static com.veni.webhooks.testing.Eventually.eventually;
import static com.veni.webhooks.testing.Eventually.steadily;
import static com.veni.webhooks.testing.Json.each;
import static com.veni.webhooks.testing.Json.json;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;

import com.veni.webhooks.testing.Api;
import com.veni.webhooks.testing.Hook;
import com.veni.webhooks.testing.Reply;
import java.time.Duration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** How long the history is kept. */
abstract class RetentionCases extends Cases {
    @BeforeEach
    void pruneOften() {
        startStepped("--prune-every=100ms", "--retry-standard=400d");
    }

    @Test
    void deliveredRecordsGoThirtyDaysAfterTheirDelivery() {
        Hook hook = restaurant.subscribe(receiver.answer(500, 200));
        Reply event = publish();
        String id = event.text("deliveries/0/id");
        hook.awaitStatus(id, "failed");
        clock.advance(ofDays(10));
        hook.awaitStatus(id, "delivered");

        assertKeptFor(ofDays(30), hook.path() + "/deliveries/" + id);

        awaitGone("events/" + event.text("id"));
    }

    @Test
    void deadLettersGoAfter180DaysAndTheEventWithItsLastDelivery() {
        Hook healthy = restaurant.subscribe(newReceiver());
        Hook dead = restaurant.subscribe(receiver.answer(500), NONE);
        String event = "events/" + publish().text("id");
        healthy.awaitCount("delivered", 1);
        dead.awaitCount("exhausted", 1);
        String id = each(dead.deliveries(), "id").get(0);

        clock.advance(ofDays(31));
        healthy.awaitCount("delivered", 0);
        assertThat(each(admin.get(event).expect(200).list("deliveries"), "id")).containsExactly(id);
        assertThat(dead.delivery(id).text("body")).isEqualTo(receiver.await(id).body());

        assertKeptFor(ofDays(149), dead.path() + "/deliveries/" + id);
        awaitGone(event);
    }

    @Test
    void anEventThatReachedNobodyGoesAfterThirtyDays() {
        assertKeptFor(ofDays(30), "events/" + publish().text("id"));
    }

    @Test
    void anUnfinishedDeliveryNeverExpires() {
        Hook hook = restaurant.subscribe(receiver.answer(500, 200), STANDARD);
        String id = restaurant.publish();
        hook.awaitStatus(id, "failed");
        String marker = admin.post("events", admin.newRestaurant().event("order.created", "{}"))
                .text("id");

        clock.advance(ofDays(399));
        awaitGone("events/" + marker);
        clock.advance(ofDays(2));

        hook.awaitStatus(id, "delivered");
        assertThat(receiver.requests().get(1).body())
                .isEqualTo(receiver.requests().get(0).body());
    }

    @Test
    void theOperatorSetsBothPeriods() {
        restart("--retain-delivered=2d", "--retain-exhausted=5d");
        Hook hook = restaurant.subscribe(receiver.answer(200, 500), NONE);
        String delivered = restaurant.publish();
        hook.awaitStatus(delivered, "delivered");
        String exhausted = restaurant.publish();
        hook.awaitStatus(exhausted, "exhausted");

        assertKeptFor(ofDays(2), hook.path() + "/deliveries/" + delivered);
        assertKeptFor(ofDays(3).minusMinutes(1), hook.path() + "/deliveries/" + exhausted);
    }

    @Test
    void aDeletedOwnersHistoryIsTheOperatorsUntilItExpires() {
        Hook hook = restaurant.subscribe(receiver.answer(500), STANDARD);
        Reply event = publish();
        hook.awaitCount("failed", 1);

        admin.delete(restaurant.path()).expect(204);
        admin.put(restaurant.path(), json("{'name':'The next tenant'}"));

        eventually(() ->
                assertThat(each(admin.all("deliveries"), "exhausted_reason")).containsExactly("subscription_deleted"));
        Api tenant = restaurant.signedIn().api();
        assertThat(tenant.all("restaurants/me/webhooks")).isEmpty();
        tenant.get("restaurants/me/webhooks/" + hook.id() + "/deliveries").expectProblem(404);
        assertThat(tenant.get("restaurants/me/audit").expect(200).body()).doesNotContain(hook.id());
        assertKeptFor(ofDays(180), "events/" + event.text("id"));
        assertThat(admin.all("deliveries")).isEmpty();
    }

    private Reply publish() {
        return admin.post("events", restaurant.event("order.created", json("{'total':120}")))
                .expect(202);
    }

    private void assertKeptFor(Duration period, String path) {
        clock.advance(period.minusMinutes(1));
        steadily(() -> admin.get(path).expect(200));
        clock.advance(ofMinutes(2));
        awaitGone(path);
    }

    private void awaitGone(String path) {
        eventually(() -> admin.get(path).expect(404));
    }
}
