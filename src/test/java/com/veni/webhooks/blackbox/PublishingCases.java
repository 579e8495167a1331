package com.veni.webhooks.blackbox;

import static com.veni.webhooks.testing.Eventually.steadily;
import static com.veni.webhooks.testing.Json.each;
import static com.veni.webhooks.testing.Json.json;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import com.veni.webhooks.testing.Api;
import com.veni.webhooks.testing.Hook;
import com.veni.webhooks.testing.Owner;
import com.veni.webhooks.testing.Received;
import com.veni.webhooks.testing.Reply;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Routing, idempotency and batches. */
abstract class PublishingCases extends Cases {
    @Test
    void anEventGoesToItsRestaurantItsPartnerAndThePlatformAsFarAsItsAudienceAllows() {
        startOwn();
        Owner partner = admin.newPartner();
        String ofRestaurant = restaurant.subscribe(receiver).id();
        String ofPartner = partner.subscribe(receiver).id();
        String ofPlatform = admin.platform().subscribe(receiver).id();
        admin.newRestaurant().subscribe(receiver);
        String toAll = newEventType("'audience':['restaurant','partner','platform']");
        String andPartner = "'partner_id':'" + partner.id() + "'";

        assertThat(reached(restaurant.event("order.ready", "{}", andPartner)))
                .containsExactlyInAnyOrder(ofRestaurant, ofPlatform);
        assertThat(reached(restaurant.event("delivery.assigned", "{}", andPartner)))
                .containsExactly(ofPartner);
        assertThat(reached(restaurant.event(toAll, "{}", andPartner)))
                .containsExactlyInAnyOrder(ofRestaurant, ofPartner, ofPlatform);
        assertThat(reached(json("{'event':'order.ready','data':{}}"))).containsExactly(ofPlatform);
        assertThat(receiver.await(7))
                .extracting(Received::deliveryId)
                .hasSize(7)
                .doesNotHaveDuplicates();
    }

    @Test
    void eventListsTakeNamesPrefixesAndAStar() {
        String byName =
                restaurant.subscribe(receiver, "'events':['order.ready']").id();
        String byPrefix = restaurant
                .subscribe(receiver, "'events':['order.*','order.ready']")
                .id();
        String byStar = restaurant.subscribe(receiver, "'events':['*']").id();
        String addedLater = newEventType("'audience':['restaurant']");

        assertThat(reached(restaurant.event("order.ready", "{}"))).containsExactlyInAnyOrder(byName, byPrefix, byStar);
        assertThat(reached(restaurant.event("order.created", "{}"))).containsExactlyInAnyOrder(byPrefix, byStar);
        assertThat(reached(restaurant.event(addedLater, "{}"))).containsExactly(byStar);
    }

    @Test
    void aChangeToASubscriptionHoldsFromItsReplyOn() {
        String event = restaurant.event("order.created", "{}");
        for (int round = 0; round < 5; round++) {
            Hook hook = restaurant.subscribe(receiver);
            assertThat(reached(event)).containsExactly(hook.id());
            hook.patch("'events':['order.ready']").expect(200);
            assertThat(reached(event)).isEmpty();
            hook.patch("'events':['order.created']").expect(200);
            assertThat(reached(event)).containsExactly(hook.id());
            admin.delete(hook.path()).expect(204);
            assertThat(reached(event)).isEmpty();
        }
    }

    @Test
    void anUnknownOwnerIsNoErrorButAnUnknownEventIs() {
        assertThat(reached(json("{'event':'order.created','restaurant_id':'nobody','data':{}}")))
                .isEmpty();
        admin.post("events", restaurant.event("order.craeted", "{}")).expectProblem(422, "order.craeted");
    }

    @Test
    void theOperatorReadsAnEventWithItsDeliveries() {
        Hook hook = restaurant.subscribe(receiver);
        Reply accepted = admin.post(
                "events", restaurant.event("order.ready", WireFormatCases.AWKWARD_DATA, "'external_ref':'A-7'"));
        hook.awaitCount("delivered", 1);

        Reply event = admin.get("events/" + accepted.text("id")).expect(200);

        assertThat(event.text("event")).isEqualTo("order.ready");
        assertThat(event.text("external_ref")).isEqualTo("A-7");
        assertThat(event.text("deliveries/0/id")).isEqualTo(accepted.text("deliveries/0/id"));
        assertThat(event.text("deliveries/0/status")).isEqualTo("delivered");
        admin.get("events/" + UUID.randomUUID()).expectProblem(404);
        admin.get("events/not-an-id").expectProblem(404);
    }

    @Test
    void fiftySimultaneousPublishesWithOneKeyMakeOneEvent() {
        Hook hook = restaurant.subscribe(receiver);
        String event = restaurant.event("order.created", "{}", key("a"));

        List<String> answers =
                simultaneously(50, () -> admin.post("events", event).expect(202).body());

        assertThat(answers).containsOnly(answers.get(0));
        assertThat(hook.deliveries()).hasSize(1);
        receiver.await(1);
        steadily(() -> assertThat(receiver.count()).isEqualTo(1));
    }

    @Test
    void aKeyThatComesBackWithAnotherEventIsAConflict() {
        Hook hook = restaurant.subscribe(receiver);
        restaurant.publishData("{}", key("a"));

        for (String other : List.of(
                restaurant.event("order.created", json("{'n':1}"), key("a")),
                restaurant.event("order.ready", "{}", key("a")),
                restaurant.event("order.created", "{}", key("a"), "'partner_id':'7'"),
                admin.newRestaurant().event("order.created", "{}", key("a")))) {
            admin.post("events", other).expectProblem(409, "idempotency_key");
        }
        assertThat(hook.deliveries()).hasSize(1);
    }

    @Test
    void aKeyGivesTheFirstAnswerForADayOverRestartsAndNewSubscriptions() {
        startStepped();
        restaurant.subscribe(receiver);
        String event = restaurant.event("order.created", "{}", key("a"));
        Reply first = admin.post("events", event).expect(202);
        restaurant.subscribe(newReceiver());
        restart();

        clock.advance(ofDays(1).minusSeconds(1));
        Api publisher = admin.as(admin.platform().newKey());
        assertThat(publisher.post("events", event).expect(202).json()).isEqualTo(first.json());

        clock.advance(ofSeconds(2));
        Reply second = admin.post("events", event).expect(202);
        assertThat(second.text("id")).isNotEqualTo(first.text("id"));
        assertThat(admin.post("events", event).json()).isEqualTo(second.json());
    }

    @Test
    void aBatchOfAThousandIsAnsweredInOrderAndOneMoreIsRefused() {
        restaurant.subscribe(receiver);

        List<String> ids = restaurant.publishMany(1000);

        assertThat(receiver.await(1000))
                .hasSize(1000)
                .allMatch(request ->
                        ids.get(Integer.parseInt(request.text("data/n"))).equals(request.deliveryId()));
        Reply refused = batch(Collections.nCopies(1001, restaurant.event("order.created", "{}")));
        assertThat(refused.status()).isIn(413, 422);
        assertThat(refused.text("detail")).containsPattern("1,?000");
    }

    @Test
    void aBatchIsAllOrNothing() {
        Hook hook = restaurant.subscribe(receiver);
        String earlier = restaurant.publish(key("taken"));
        String good = restaurant.event("order.created", "{}", key("good"));

        batch(List.of(good, restaurant.event("order.unknown", "{}"))).expectProblem(422, "events[1]");
        batch(List.of(good, restaurant.event("order.ready", "{}", key("taken"))))
                .expectProblem(409);
        batch(List.of(good, restaurant.event("order.ready", "{}", key("good")))).expectProblem(409);

        assertThat(each(hook.deliveries(), "id")).containsExactly(earlier);
        admin.post("events", restaurant.event("order.accepted", "{}", key("good")))
                .expect(202);
    }

    @Test
    void keysWorkInsideABatch() {
        Hook hook = restaurant.subscribe(receiver);
        String known = restaurant.event("order.created", "{}", key("known"));
        String fresh = restaurant.event("order.ready", "{}", key("fresh"));
        Reply first = admin.post("events", known);

        List<JsonNode> items = batch(List.of(fresh, known, fresh)).expect(202).list("items");

        assertThat(items).containsExactly(items.get(0), first.json(), items.get(0));
        assertThat(hook.deliveries()).hasSize(2);
    }

    @Test
    void aRefusedPublishDoesNotFailOthersMadeAtTheSameTime() {
        Hook hook = restaurant.subscribe(receiver);
        restaurant.publish(key("taken"));
        var turn = new AtomicInteger();

        List<Integer> statuses = simultaneously(20, () -> {
            int n = turn.incrementAndGet();
            return admin.post("events", restaurant.event("order.ready", "{}", key(n % 2 == 0 ? "taken" : "free" + n)))
                    .status();
        });

        assertThat(statuses)
                .containsOnly(202, 409)
                .filteredOn(status -> status == 202)
                .hasSize(10);
        hook.awaitCount("delivered", 11);
    }

    private String key(String name) {
        return "'idempotency_key':'" + restaurant.id() + "-" + name + "'";
    }

    private Reply batch(List<String> events) {
        return admin.post("events/batch", json("{'events':%s}", events));
    }

    private List<String> reached(String event) {
        return each(admin.post("events", event).expect(202).list("deliveries"), "subscription_id");
    }
}
