package com.veni.webhooks.blackbox;

import static com.veni.webhooks.testing.Eventually.steadily;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;

import com.veni.webhooks.testing.Hook;
import com.veni.webhooks.testing.Receiver.Answer;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The {@code ordered} option. */
abstract class OrderingCases extends Cases {
    private static final String ORDERED = "'ordered':true";
    private static final String KEY = "'ordering_key':'order-1'";

    @Test
    void eachKeyArrivesInPublishOrderThroughRetries() {
        Set<String> seen = ConcurrentHashMap.newKeySet();
        receiver.answer(request -> Answer.of(
                seen.add(request.deliveryId()) && request.text("data/n").endsWith("3") ? 500 : 200));
        Hook hook = restaurant.subscribe(receiver, ORDERED, "'disable_after':0");

        List<List<String>> keys = IntStream.range(0, 8)
                .mapToObj(key -> restaurant.publishMany(20, "'ordering_key':'" + key + "'"))
                .toList();

        hook.awaitCount("delivered", 160);
        for (List<String> published : keys) {
            assertThat(receiver.deliveryIds().stream()
                            .filter(published::contains)
                            .map(published::indexOf))
                    .hasSize(22)
                    .isSorted();
        }
    }

    @Test
    void theNextWaitsUntilTheOneBeforeIsTerminal() {
        receiver.answer(request -> Answer.of(request.text("data/n").equals("0") ? 500 : 200));
        Hook hook = restaurant.subscribe(receiver, ORDERED);

        List<String> ids = restaurant.publishMany(2, KEY);

        hook.awaitStatus(ids.get(1), "delivered", 1);
        assertThat(receiver.deliveryIds())
                .hasSize(7)
                .containsOnlyOnce(ids.get(1))
                .endsWith(ids.get(1));
    }

    @Test
    void aStuckKeyHoldsUpNoOtherHoweverLongItsQueue() {
        Hook hook = restaurant.subscribe(receiver.answer(500, 200), ORDERED, STANDARD);
        String stuck = restaurant.publishMany(1000, KEY).get(0);
        restaurant.publishMany(1000, KEY);
        hook.awaitStatus(stuck, "failed");

        String otherKey = restaurant.publish("'ordering_key':'order-2'");
        String noKey = restaurant.publish();

        hook.awaitCount("delivered", 2);
        assertThat(receiver.deliveryIds()).containsExactlyInAnyOrder(stuck, otherKey, noKey);
    }

    @Test
    void withoutTheOptionAKeyHoldsNothingUp() {
        Hook hook = restaurant.subscribe(receiver.answer(500, 200), STANDARD);
        hook.awaitStatus(restaurant.publish(KEY), "failed");

        hook.awaitStatus(restaurant.publish(KEY), "delivered");
    }

    @Test
    void turningTheOptionOffFreesLaterEventsAndLosesNoneThatWait() {
        Hook hook = restaurant.subscribe(receiver.answer(500, 200), ORDERED, STANDARD);
        String stuck = restaurant.publishMany(3, KEY).get(0);
        hook.awaitStatus(stuck, "failed");

        hook.patch("'ordered':false").expect(200);

        hook.awaitStatus(restaurant.publish(KEY), "delivered");
        hook.resend(stuck).expect(202);
        hook.awaitCount("delivered", 4);
    }

    @Test
    void aResentDeliveryRegainsItsPlace() {
        Hook hook = restaurant.subscribe(receiver.answer(500), ORDERED, NONE);
        String created = restaurant.publish(KEY);
        hook.awaitStatus(created, "exhausted");
        hook.patch(STANDARD).expect(200);
        receiver.answer(200, 500, 200).hold();
        List<String> later = restaurant.publishMany(2, KEY);
        receiver.await(later.get(0));

        hook.resend(created).expect(202);
        steadily(() -> assertThat(receiver.count()).isEqualTo(2));
        receiver.release();
        hook.awaitStatus(created, "failed");
        steadily(() -> assertThat(receiver.count()).isEqualTo(3));
        hook.resend(created).expect(202);

        hook.awaitCount("delivered", 3);
        assertThat(receiver.deliveryIds()).containsExactly(created, later.get(0), created, created, later.get(1));
    }

    @Test
    void nothingOvertakesEnableWithReplay() {
        Hook hook = restaurant.subscribe(receiver, ORDERED);
        hook.post("disable").expect(200);
        var published = new ArrayList<>(restaurant.publishMany(200, KEY));

        var enabling = CompletableFuture.runAsync(
                () -> hook.post("enable", "'replay':true").expect(200));
        while (!enabling.isDone()) {
            published.add(restaurant.publish(KEY));
        }
        enabling.join();
        published.add(restaurant.publish(KEY));

        receiver.await(published.size());
        assertThat(receiver.deliveryIds()).isEqualTo(published);
    }

    @Test
    void theOrderOutlivesARestart() {
        startStepped();
        Hook hook = restaurant.subscribe(receiver.answer(500, 200), ORDERED);
        List<String> ids = restaurant.publishMany(2, KEY);
        hook.awaitStatus(ids.get(0), "failed");

        restart();
        String last = restaurant.publish(KEY);
        receiver.await(restaurant.publish("'ordering_key':'order-2'"));
        clock.advance(ofMinutes(1));

        hook.awaitCount("delivered", 4);
        assertThat(receiver.deliveryIds().subList(2, 5)).containsExactly(ids.get(0), ids.get(1), last);
    }
}
