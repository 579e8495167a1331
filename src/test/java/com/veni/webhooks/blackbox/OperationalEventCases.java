package com.veni.webhooks.blackbox;

import static com.veni.webhooks.testing.Eventually.eventually;
import static com.veni.webhooks.testing.Eventually.steadily;
import static com.veni.webhooks.testing.Json.each;
import static com.veni.webhooks.testing.Json.json;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import com.veni.webhooks.testing.Hook;
import com.veni.webhooks.testing.Received;
import com.veni.webhooks.testing.Receiver;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What the platform is told about other subscriptions. */
abstract class OperationalEventCases extends Cases {
    private Receiver operations;
    private Hook watcher;

    @BeforeEach
    void watch() {
        startStepped();
        operations = newReceiver();
        watcher = admin.platform().subscribe(operations, "'events':['webhook.*']", NONE);
    }

    @Test
    void thirtySimultaneousFailuresDisableOnceAndRaiseOneEvent() {
        Hook hook = restaurant.subscribe(receiver, "'max_concurrency':30");
        restaurant.publishMany(100);
        hook.awaitCount("delivered", 100);
        receiver.answer(500).hold();
        restaurant.publishMany(30);
        receiver.await(130);

        receiver.release();

        hook.awaitCount("exhausted", 30);
        Received notice = operations.await(1).get(0);
        assertThat(notice.text("data/subscription_id")).isEqualTo(hook.id());
        assertThat(notice.text("data/owner_id")).isEqualTo(restaurant.id());
        assertThat(notice.signedWith(watcher.secret())).isTrue();
        assertRaised("webhook.subscription_disabled");
    }

    @Test
    void aDeliveryThatUsesUpItsAttemptsRaisesAnEventWithoutItsPayload() {
        restaurant.subscribe(receiver.answer(500), NONE);

        String id = restaurant.publishData(json("{'customer':'Ayşe'}"));

        assertThat(operations.await(1).get(0).text("data/delivery_id")).isEqualTo(id);
        assertThat(operations.requests().get(0).body()).doesNotContain("Ayşe");
        assertRaised("webhook.delivery_exhausted");
    }

    @Test
    void aRecoveryRaisesAnEvent() {
        Hook hook = restaurant.subscribe(receiver.answer(500, 200), "'auto_recover':true", "'disable_after':1");
        restaurant.publish();
        hook.await("enabled", false);

        clock.advance(ofSeconds(13));

        assertThat(operations.await(2)).allMatch(notice -> hook.id().equals(notice.text("data/subscription_id")));
        assertRaised("webhook.subscription_recovered", "webhook.subscription_disabled");
    }

    @Test
    void theFailureOfAnOperationalEventRaisesNoOther() {
        operations.answer(500);
        restaurant.subscribe(receiver.answer(500), NONE);

        restaurant.publish();

        watcher.awaitCount("exhausted", 1);
        assertRaised("webhook.delivery_exhausted");
    }

    @Test
    void pingsAndDeliveriesThatAreSetAsideRaiseNone() {
        Hook disabled = restaurant.subscribe(receiver.answer(500).url() + "/1");
        Hook deleted = restaurant.subscribe(receiver.url() + "/2");
        restaurant.publishMany(1);
        eventually(() -> assertThat(admin.all("deliveries?status=failed")).hasSize(2));

        disabled.post("test").expect(200);
        disabled.post("disable").expect(200);
        admin.delete(deleted.path()).expect(204);
        restaurant.publish();

        eventually(() -> assertThat(admin.all("deliveries?status=exhausted")).hasSize(3));
        steadily(() -> assertThat(watcher.deliveries("event=webhook.delivery_exhausted"))
                .isEmpty());
        restaurant
                .trySubscribe(receiver.url(), "'events':['webhook.delivery_exhausted']")
                .expectProblem(422);
    }

    private void assertRaised(String... newestFirst) {
        steadily(() -> assertThat(each(watcher.deliveries(), "event")).containsExactly(newestFirst));
    }
}
