package com.veni.webhooks.cluster;

import static com.veni.webhooks.testing.Eventually.eventually;
import static com.veni.webhooks.testing.Eventually.pause;
import static com.veni.webhooks.testing.Eventually.steadily;
import static com.veni.webhooks.testing.Json.each;
import static com.veni.webhooks.testing.Json.json;
import static com.veni.webhooks.testing.Together.together;
import static org.assertj.core.api.Assertions.assertThat;

import com.veni.webhooks.testing.Hook;
import com.veni.webhooks.testing.Owner;
import com.veni.webhooks.testing.Received;
import com.veni.webhooks.testing.Receiver;
import com.veni.webhooks.testing.Receiver.Answer;
import com.veni.webhooks.testing.Reply;
import com.veni.webhooks.testing.Service;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Each rule holds as on one node, whichever node takes a request and whichever sends. */
class AcrossNodesTest extends Cluster {
    private static final Duration PROMISED = Duration.ofSeconds(1);
    private static final Duration OVER_A_SECOND = Duration.ofMillis(1100);
    private static final String KEY = "'ordering_key':'A-1'";

    private final Service first = start();
    private final Service second = join();
    private final Owner restaurant = first.admin().newRestaurant();

    private Owner onNode(int turn) {
        return via(turn % 2 == 0 ? first : second, restaurant);
    }

    @Test
    void aNewSubscriptionGetsTheVeryNextEvent() {
        for (int turn = 0; turn < 20; turn++) {
            Owner owner = onNode(turn).api().newRestaurant();
            owner.subscribe(receiver);

            receiver.await(via(onNode(turn + 1).api(), owner).publish());
        }
    }

    @Test
    void simultaneousPublishesWithOneKeyMakeOneEvent() {
        Hook hook = restaurant.subscribe(receiver);

        List<String> ids = together(50, turn -> onNode(turn).publish("'idempotency_key':'A-1'"));

        assertThat(ids).containsOnly(ids.get(0));
        hook.awaitStatus(ids.get(0), "delivered");
        assertThat(deliveries(hook)).hasSize(1);
        assertThat(receiver.count()).isEqualTo(1);
    }

    @Test
    void batchesWithTheSameKeysInOppositeOrderMakeEachEventOnce() {
        Hook hook = restaurant.subscribe(receiver);

        List<List<String>> answers = together(10, turn -> {
            var events = new ArrayList<String>();
            for (int n = 0; n < 50; n++) {
                events.add(restaurant.event("order.created", "{}", "'idempotency_key':'A-" + n + "'"));
            }
            Collections.rotate(events, 5 * turn);
            if (turn % 2 == 1) {
                Collections.reverse(events);
            }
            Reply reply = onNode(turn).api().post("events/batch", json("{'events':%s}", events));
            return each(reply.expect(202).list("items"), "deliveries/0/id");
        });

        hook.awaitCount("delivered", 50);
        answers.forEach(ids -> assertThat(ids).containsExactlyInAnyOrderElementsOf(receiver.deliveryIds()));
    }

    @Test
    void theFailureCountGoesOnThroughAHandOverAndNoneIsTriedOnce() {
        List<Hook> hooks = subscribeSpread(onNode(1), NONE);
        receiver.answer(500);
        IntStream.range(0, 12).forEach(turn -> onNode(turn).publishMany(1));
        hooks.forEach(hook -> hook.awaitCount("exhausted", 12));

        first.close();
        onNode(1).publishMany(7);

        for (Hook hook : hooks) {
            assertThat(hook.await("consecutive_failures", 19).flag("enabled")).isTrue();
        }
        onNode(1).publishMany(1);
        hooks.forEach(hook -> hook.await("enabled", false));
        assertThat(receiver.deliveryIds()).hasSize(20 * SPREAD).doesNotHaveDuplicates();
    }

    @Test
    void thirtySimultaneousFailuresDisableOnceAndRaiseOneEvent() {
        try (var operator = new Receiver()) {
            Hook listener = first.admin().platform().subscribe(operator, "'events':['webhook.subscription_disabled']");
            Hook hook = restaurant.subscribe(receiver.hold().answer(500), "'max_concurrency':30");
            together(30, turn -> onNode(turn).publish());
            receiver.await(30);

            receiver.release();

            hook.awaitCount("exhausted", 30);
            assertThat(hook.get().flag("enabled")).isFalse();
            operator.await(1);
            steadily(() -> assertThat(deliveries(listener)).hasSize(1));
        }
    }

    @Test
    void concurrencyAndOrderHoldWhileAStoppingNodeFinishesItsAttempts() {
        Owner strict = second.admin().newRestaurant();
        List<Hook> narrow = subscribeSpread(onNode(1), "'max_concurrency':2");
        List<Hook> ordered = subscribeSpread(strict, ORDERED);
        receiver.hold();
        for (int turn = 0; turn < 6; turn++) {
            onNode(turn).publishMany(1);
            via(onNode(turn).api(), strict).publishMany(1, KEY);
        }
        receiver.await(3 * SPREAD);

        var stopped = CompletableFuture.runAsync(first::close, task -> new Thread(task).start());

        awaitShares(0, 64);
        onNode(1).publishMany(1);
        strict.publishMany(1, KEY);
        steadily(() -> assertThat(receiver.count()).isEqualTo(3 * SPREAD));
        receiver.release();
        stopped.join();
        narrow.forEach(hook -> hook.awaitCount("delivered", 7));
        for (Hook hook : ordered) {
            hook.awaitCount("delivered", 7);
            assertThat(arrivals(hook)).isEqualTo(deliveries(hook));
        }
        assertThat(receiver.deliveryIds()).doesNotHaveDuplicates();
    }

    @Test
    void aRateLimitHoldsOverBothNodesAndThroughAHandOver() {
        List<Hook> hooks = subscribeSpread(onNode(1), "'rate_limit':1");
        IntStream.range(0, 4).forEach(turn -> onNode(turn).publishMany(1));
        receiver.await(2 * SPREAD);

        first.close();

        hooks.forEach(hook -> assertOneASecond(hook, 4));
    }

    @Test
    void aSlowCommitBuysNoBurst() throws SQLException {
        List<Hook> hooks = subscribeSpread(restaurant, "'rate_limit':1");
        onNode(0).publishMany(1);
        hooks.forEach(hook -> hook.awaitCount("delivered", 1));
        pause(OVER_A_SECOND);

        try (var connection = installation.connect();
                var statement = connection.createStatement()) {
            statement.execute("begin; lock table events in share mode");
            for (int n = 0; n < 2; n++) {
                new Thread(() -> onNode(0).publishMany(1)).start();
                pause(OVER_A_SECOND);
            }
            statement.execute("commit");
        }

        hooks.forEach(hook -> assertOneASecond(hook, 3));
    }

    /** The margin is for a thread that is held up between its turn and the stamp on its attempt. */
    private static void assertOneASecond(Hook hook, int count) {
        hook.awaitCount("delivered", count);
        List<Instant> times = deliveries(hook).stream()
                .map(id -> firstAttemptAt(hook, id))
                .sorted()
                .toList();
        for (int i = 1; i < count; i++) {
            assertThat(Duration.between(times.get(i - 1), times.get(i))).isGreaterThan(Duration.ofMillis(700));
        }
    }

    @Test
    void aRevokedKeyIsRefusedEverywhere() {
        Reply owners = first.admin().post(restaurant.path() + "/keys").expect(201);
        Reply publishers = first.admin().post("platform/keys").expect(201);
        String event = restaurant.event("order.created", "{}");
        second.admin().as(owners.text("key")).get("restaurants/me/webhooks").expect(200);
        second.admin().as(publishers.text("key")).post("events", event).expect(202);

        first.admin().delete(restaurant.path() + "/keys/" + owners.text("id")).expect(204);
        first.admin().delete("platform/keys/" + publishers.text("id")).expect(204);
        pause(PROMISED);

        second.admin().as(publishers.text("key")).post("events", event).expect(401);
        second.admin().as(owners.text("key")).get("restaurants/me/webhooks").expect(401);
    }

    @Test
    void aRotatedSecretSignsOnEveryNode() {
        List<Hook> hooks = subscribeSpread(restaurant);
        onNode(1).publishMany(1);
        receiver.await(SPREAD);

        List<String> secrets = hooks.stream()
                .map(hook -> hook.post("rotate-secret", "'grace_seconds':0").text("secret"))
                .toList();
        List<String> ids = onNode(1).publishMany(1);

        for (int i = 0; i < SPREAD; i++) {
            Received request = receiver.await(ids.get(i));
            assertThat(request.signedWith(secrets.get(i))).isTrue();
            assertThat(request.signatures()).hasSize(1);
        }
    }

    @Test
    void aDisableStopsEveryNodesBacklogAndAReplayKeepsItsOrder() {
        List<Hook> hooks = subscribeSpread(restaurant, ORDERED);
        receiver.hold().answer(request -> Answer.of(503));
        onNode(0).publishMany(3, KEY);
        receiver.await(SPREAD);
        receiver.answer(200);

        hooks.forEach(hook -> hook.post("disable").expect(200));
        onNode(1).publishMany(3, KEY);
        receiver.release();

        hooks.forEach(hook -> hook.awaitCount("exhausted", 6));
        assertThat(receiver.count()).isEqualTo(SPREAD);
        hooks.forEach(
                hook -> hook.via(second.admin()).post("enable", "'replay':true").expect(200));
        onNode(0).publishMany(1, KEY);
        for (Hook hook : hooks) {
            eventually(() -> assertThat(arrivals(hook).stream().skip(1)).containsExactlyElementsOf(deliveries(hook)));
        }
    }
}
