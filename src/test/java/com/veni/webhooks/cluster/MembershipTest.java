package com.veni.webhooks.cluster;

import static com.veni.webhooks.testing.Eventually.eventually;
import static com.veni.webhooks.testing.Eventually.pause;
import static com.veni.webhooks.testing.Eventually.steadily;
import static com.veni.webhooks.testing.Json.each;
import static com.veni.webhooks.testing.Together.together;
import static org.assertj.core.api.Assertions.assertThat;

import com.veni.webhooks.testing.Hook;
import com.veni.webhooks.testing.Owner;
import com.veni.webhooks.testing.Receiver.Answer;
import com.veni.webhooks.testing.Reply;
import com.veni.webhooks.testing.Service;
import com.veni.webhooks.testing.net.Link;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** Nodes come, go and are cut off. */
class MembershipTest extends Cluster {
    /** The length of the message that ends a batch in PostgreSQL's protocol. */
    private static final int SYNC_BYTES = 5;

    @Test
    void workSpreadsWhenNodesJoinAndMovesWhenTheyStop() {
        Service first = start();
        awaitShares(64);
        Service second = join();
        Service third = start();
        awaitShares(22, 21, 21);
        Owner restaurant = third.admin().newRestaurant();
        List<Hook> hooks = subscribeSpread(restaurant);
        receiver.hold();

        restaurant.publishMany(1);

        receiver.await(SPREAD);
        assertThat(numbers("select distinct node from deliveries")).hasSize(3);
        receiver.release();
        first.close();
        awaitShares(32, 32);
        second.close();
        awaitShares(64);
        restaurant.publishMany(1);
        hooks.forEach(hook -> hook.awaitCount("delivered", 2));
        assertThat(receiver.count()).isEqualTo(2 * SPREAD);
    }

    @Test
    void nodesThatStartTogetherMigrateOnceAndShareTheWork() {
        List<Service> nodes = together(4, number -> start());

        awaitShares(16, 16, 16, 16);
        assertThat(numbers("select count(*) from schema_history group by version"))
                .containsOnly(1L);
        assertThat(numbers("select count(*) from installation")).containsExactly(1L);
        Owner restaurant = nodes.get(0).admin().newRestaurant();
        via(nodes.get(1), restaurant).subscribe(receiver);
        receiver.await(via(nodes.get(2), restaurant).publish());
    }

    @Test
    void aRollingRestartWithAttemptsInFlightRepeatsNothing() {
        List<Service> nodes = new ArrayList<>(List.of(start(), join()));
        Owner restaurant = nodes.get(0).admin().newRestaurant();
        var hooks = new ArrayList<>(subscribeSpread(restaurant));
        hooks.add(restaurant.subscribe(receiver.url() + "/none", NONE));
        hooks.add(restaurant.subscribe(receiver.url() + "/ordered", ORDERED));
        receiver.answer(request -> {
            pause(Duration.ofMillis(request.target().endsWith("ordered") ? 20 : 300));
            return Answer.of(200);
        });
        var published = new ArrayList<String>();

        for (int i = 0; i < 2; i++) {
            Owner other = via(nodes.get(1 - i), restaurant);
            published.addAll(other.publishMany(10, "'ordering_key':'A-1'"));
            eventually(receiver::inFlight, count -> count > 0);
            var restart = CompletableFuture.supplyAsync(nodes.get(i)::restart, task -> new Thread(task).start());
            for (int more = 0; more < 20 && !restart.isDone(); more++) {
                published.addAll(other.publishMany(1, "'ordering_key':'A-1'"));
                pause(Duration.ofMillis(100));
            }
            nodes.set(i, restart.join());
            awaitShares(32, 32);
        }

        for (Hook hook : hooks) {
            hook.awaitCount("delivered", published.size() / hooks.size());
            assertThat(each(hook.deliveries(), "attempt_count")).containsOnly("1");
        }
        assertThat(receiver.deliveryIds()).containsExactlyInAnyOrderElementsOf(published);
        Hook ordered = hooks.get(hooks.size() - 1);
        assertThat(arrivals(ordered)).isEqualTo(deliveries(ordered));
    }

    @Test
    void aStalledNodesLateResultsOverwriteNothing() {
        Service stalled = startBehindLink();
        Owner restaurant = stalled.admin().newRestaurant();
        Hook fast = restaurant.subscribe(receiver.url() + "/fast");
        Hook none = restaurant.subscribe(receiver.url() + "/none", NONE);
        var late = new CompletableFuture<Answer>();
        receiver.answer(request -> late.join());
        List<String> ids = restaurant.publishMany(1);
        receiver.await(2);
        receiver.answer(200);
        Service other = start();

        try {
            link.silence(Link.ALL);
            fast.via(other.admin()).awaitStatus(ids.get(0), "delivered");
            none.via(other.admin()).awaitStatus(ids.get(1), "exhausted");
        } finally {
            late.complete(Answer.of(500));
        }
        link.mend();

        awaitShares(32, 32);
        // A stop waits until every result is recorded.
        stalled.close();
        Reply delivered = fast.via(other.admin()).delivery(ids.get(0));
        assertThat(delivered.text("status")).isEqualTo("delivered");
        assertThat(each(delivered.list("attempts"), "error")).containsExactly("interrupted", null);
        Reply unknown = none.via(other.admin()).delivery(ids.get(1));
        assertThat(unknown.text("exhausted_reason")).isEqualTo("outcome_unknown");
        assertThat(each(unknown.list("attempts"), "fault")).containsExactly("internal");
        assertThat(numbers("select failures from health")).containsOnly(0L);
        assertThat(arrivals(fast)).hasSize(2);
        assertThat(arrivals(none)).hasSize(1);
    }

    @Test
    void aNodeThatIsCutOffInMidBatchKeepsNoLockAndNoPartition() {
        Service cutOff = startBehindLink();
        Service other = join();
        Owner restaurant = other.admin().newRestaurant();
        subscribeSpread(restaurant);
        String event = restaurant.event("order.created", "\"torn here\"", "'idempotency_key':'A-1'");
        link.silenceAt("torn here", SYNC_BYTES);
        var unanswered = CompletableFuture.supplyAsync(
                () -> cutOff.admin().post("events", event), task -> new Thread(task).start());
        eventually(link::struck, struck -> struck);

        link.silence(Link.ALL);

        Reply accepted = eventually(() -> other.admin().post("events", event), reply -> reply.status() != 503);
        List<String> ids = each(accepted.expect(202).list("deliveries"), "id");
        receiver.await(SPREAD);
        steadily(() -> assertThat(receiver.deliveryIds()).containsExactlyInAnyOrderElementsOf(ids));
        unanswered.join().expect(503);
    }

    @Test
    void aNodeWhoseJoinIsStoredButNotAnsweredStillSends() {
        Owner restaurant = startBehindLink().admin().newRestaurant();
        restaurant.subscribe(receiver);
        link.silenceAt("insert into nodes", 0);

        assertThat(numbers("delete from nodes returning id")).hasSize(1);

        eventually(link::struck, struck -> struck);
        receiver.await(restaurant.publish());
    }
}
