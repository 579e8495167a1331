package com.veni.webhooks.blackbox;

import static com.veni.webhooks.testing.Json.each;
import static com.veni.webhooks.testing.Json.json;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import com.veni.webhooks.testing.Api;
import com.veni.webhooks.testing.Hook;
import com.veni.webhooks.testing.Installation;
import com.veni.webhooks.testing.Owner;
import com.veni.webhooks.testing.Reply;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Owners, keys, and who may call what. */
abstract class AccessCases extends Cases {
    private static final List<String> ON_A_SUBSCRIPTION = List.of(
            "GET ",
            "PATCH ",
            "DELETE ",
            "POST /disable",
            "POST /enable",
            "POST /rotate-secret",
            "POST /test",
            "POST /replay",
            "GET /deliveries",
            "GET /deliveries/{delivery}",
            "POST /deliveries/{delivery}/resend");

    @Test
    void healthIsOpenAndTheApiIsNot() {
        admin.as(null).get("/healthz").expect(200);
        admin.as(null).get("/readyz").expect(200);
        for (Api stranger : List.of(admin.as(null), admin.as("wrong"), admin.as(Installation.ADMIN_TOKEN + "x"))) {
            assertThat(stranger.get("event-types").expectProblem(401).header("WWW-Authenticate"))
                    .startsWith("Bearer");
            stranger.post("events", restaurant.event("order.created", "{}")).expectProblem(401);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"restaurants", "partners"})
    void theOperatorCreatesUpdatesListsAndDeletesOwners(String kinds) {
        String id = "own-" + restaurant.id();
        String path = kinds + "/" + id;
        admin.get(path).expectProblem(404);
        admin.put(path, "{}").expectProblem(422, "name");

        assertThat(admin.put(path, json("{'name':'Çiğ Köfte'}")).flag("suspended"))
                .isFalse();
        admin.put(path, json("{'name':'Işık <b>','suspended':true}")).expect(200);

        assertThat(admin.get(path).text("name")).isEqualTo("Işık <b>");
        assertThat(admin.get(path).flag("suspended")).isTrue();
        assertThat(each(admin.all(kinds), "id")).containsOnlyOnce(id);
        admin.delete(path).expect(204);
        admin.get(path).expectProblem(404);
        admin.post(path + "/keys").expectProblem(404);
        assertThat(each(admin.all(kinds), "id")).doesNotContain(id);
    }

    @Test
    void aKeyIsShownOnceAndEndsWhenItIsRevoked() {
        Reply made = admin.post(restaurant.path() + "/keys").expect(201);
        Api owner = admin.as(made.text("key"));
        Api second = restaurant.signedIn().api();
        owner.get("restaurants/me/webhooks").expect(200);
        assertThat(admin.get(restaurant.path() + "/keys").body())
                .contains(made.text("id"))
                .doesNotContain(made.text("key"));
        admin.delete(admin.newRestaurant().path() + "/keys/" + made.text("id")).expectProblem(404);

        admin.delete(restaurant.path() + "/keys/" + made.text("id")).expect(204);

        owner.get("restaurants/me/webhooks").expectProblem(401);
        second.get("restaurants/me/webhooks").expect(200);
    }

    @Test
    void aDeletedOwnersKeysDoNotComeBackWithItsId() {
        Api owner = restaurant.signedIn().api();
        restaurant.subscribe(receiver);

        admin.delete(restaurant.path()).expect(204);
        admin.put(restaurant.path(), json("{'name':'The next tenant'}"));

        owner.get("restaurants/me/webhooks").expectProblem(401);
        assertThat(admin.post("events", restaurant.event("order.created", "{}")).list("deliveries"))
                .isEmpty();
    }

    @Test
    void anOwnerFindsNothingOfAnother() {
        Hook hook = restaurant.subscribe(receiver);
        String delivery = restaurant.publish();
        hook.awaitStatus(delivery, "delivered");
        Owner neighbour = admin.newRestaurant().signedIn();
        Hook neighbours = neighbour.subscribe(receiver);
        var namesake = new Owner(admin, "partner", restaurant.id());
        admin.put(namesake.path(), json("{'name':'A partner with the same id'}"));
        Api partner = namesake.signedIn().api();

        for (String call : ON_A_SUBSCRIPTION) {
            call(neighbour.api(), call, hook.path(), delivery).expectProblem(404);
            call(neighbour.api(), call, "restaurants/me/webhooks/" + hook.id(), delivery)
                    .expectProblem(404);
            call(partner, call, "partners/me/webhooks/" + hook.id(), delivery).expectProblem(404);
            call(partner, call, "restaurants/me/webhooks/" + hook.id(), delivery)
                    .expectProblem(404);
        }
        neighbour.api().get(neighbours.path() + "/deliveries/" + delivery).expectProblem(404);
        neighbours.resend(delivery).expectProblem(404);
        neighbour.api().get(restaurant.path() + "/webhooks").expectProblem(404);
        neighbour.api().get("platform/webhooks").expectProblem(404);
        neighbour.api().post("platform/keys").expectProblem(404);
        assertThat(receiver.count()).isEqualTo(1);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "GET restaurants",
                "GET partners",
                "PUT restaurants/me",
                "DELETE restaurants/me",
                "POST restaurants/me/keys",
                "GET restaurants/me/keys",
                "GET deliveries",
                "GET webhooks",
                "POST webhooks/enable",
                "GET audit",
                "PUT event-types/a.b",
                "DELETE event-types/a.b",
                "GET events/0190a1b2-0000-7000-8000-000000000000"
            })
    void theOperatorsCallsAreClosedToOwnersAndPublishers(String call) {
        for (String key : List.of(restaurant.newKey(), admin.platform().newKey())) {
            call(admin.as(key), call, "", "").expectProblem(403);
        }
    }

    @Test
    void aPublisherKeyOnlyPublishesAndAnOwnersKeyNeverDoes() {
        Api publisher = admin.as(admin.platform().newKey());
        Api owner = restaurant.signedIn().api();
        String event = restaurant.event("order.created", "{}");

        publisher.post("events", event).expect(202);
        publisher.post("events/batch", json("{'events':[%s]}", event)).expect(202);
        publisher.get("event-types").expect(200);
        publisher.get("platform/webhooks").expectProblem(403);
        publisher.get(restaurant.path() + "/webhooks").expectProblem(403);
        owner.post("events", event).expectProblem(403);
        owner.post("events/batch", json("{'events':[%s]}", event)).expectProblem(403);
    }

    @Test
    void aSuspendedOwnerCanOnlyRead() {
        Owner self = restaurant.signedIn();
        Hook hook = self.subscribe(receiver);
        String delivery = restaurant.publish();
        hook.awaitStatus(delivery, "delivered");

        admin.put(restaurant.path(), json("{'name':'n','suspended':true}")).expect(200);

        for (String call : ON_A_SUBSCRIPTION) {
            call(self.api(), call, hook.path(), delivery).expect(call.startsWith("GET") ? 200 : 403);
        }
        self.trySubscribe(receiver.url() + "/2").expectProblem(403);
    }

    @Test
    void anOwnersKeyHasARequestRateOfItsOwn() {
        startStepped();
        Api owner = restaurant.signedIn().api();

        Reply refused = Stream.generate(() -> owner.get("restaurants/me/webhooks"))
                .limit(2000)
                .filter(reply -> reply.status() != 200)
                .findFirst()
                .orElseThrow();

        int wait = Integer.parseInt(refused.expectProblem(429).header("Retry-After"));
        admin.newRestaurant().signedIn().api().get("restaurants/me/webhooks").expect(200);
        clock.advance(ofSeconds(wait));
        owner.get("restaurants/me/webhooks").expect(200);
    }

    private static Reply call(Api api, String call, String prefix, String delivery) {
        String[] parts = call.split(" ", 2);
        String body = parts[0].startsWith("P") ? "{}" : "";
        return api.send(parts[0], prefix + parts[1].replace("{delivery}", delivery), body);
    }
}
