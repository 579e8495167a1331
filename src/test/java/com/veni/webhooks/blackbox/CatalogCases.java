package com.veni.webhooks.blackbox;

import static com.veni.webhooks.testing.Json.each;
import static com.veni.webhooks.testing.Json.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.veni.webhooks.testing.Hook;
import com.veni.webhooks.testing.Json;
import com.veni.webhooks.testing.Receiver.Answer;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Event types and their schemas. */
abstract class CatalogCases extends Cases {
    @Test
    void theStarterCatalogIsDescribedAndAcceptsItsOwnExamples() {
        startOwn();
        List<JsonNode> types = restaurant.signedIn().api().all("event-types");

        assertThat(each(types, "name"))
                .containsExactlyInAnyOrder(
                        "order.created",
                        "order.accepted",
                        "order.ready",
                        "order.completed",
                        "order.cancelled",
                        "delivery.created",
                        "delivery.assigned",
                        "delivery.picked_up",
                        "delivery.completed",
                        "delivery.cancelled",
                        "webhook.subscription_disabled",
                        "webhook.subscription_recovered",
                        "webhook.delivery_exhausted");
        var audiences = Map.of(
                "order",
                List.of("restaurant", "platform"),
                "delivery",
                List.of("partner"),
                "webhook",
                List.of("platform"));
        for (JsonNode type : types) {
            String name = Json.text(type, "name");
            assertThat(type.get("audience").valueStream().map(JsonNode::asString))
                    .containsExactlyInAnyOrderElementsOf(audiences.get(name.substring(0, name.indexOf('.'))));
            assertThat(Json.text(type, "description")).isNotBlank();
            assertThat(type.get("example").isObject()).as(name).isTrue();
            if (!name.startsWith("webhook.")) {
                admin.post("events", restaurant.event(name, Json.text(type, "example")))
                        .expect(202);
                admin.post("events", restaurant.event(name, json("{'a_field_of_our_own':1}")))
                        .expect(202);
            }
        }
    }

    @Test
    void aDeletedStarterTypeIsRefusedAtOnceAndStaysDeleted() {
        startOwn();

        admin.delete("event-types/order.ready").expect(204);

        admin.post("events", restaurant.event("order.ready", "{}")).expectProblem(422, "order.ready");
        restart();
        admin.delete("event-types/order.ready").expectProblem(404);
    }

    @Test
    void aWrongEventTypeIsRefused() {
        String good = json("{'description':'d','audience':['restaurant']}");
        admin.put("event-types/has%20space", good).expectProblem(422);
        admin.put("event-types/order.*", good).expectProblem(422);
        admin.put("event-types/a.b", json("{'description':'d','audience':['courier']}"))
                .expectProblem(422, "audience");
        admin.put("event-types/a.b", json("{'description':'d','audience':[]}")).expectProblem(422, "audience");
        admin.put("event-types/a.b", withSchema("{'type':'objekt'}")).expectProblem(422, "schema");
    }

    @Test
    void aSchemaIsEnforcedWithTheFailingPathUntilItIsRemoved() {
        String type = newEventType("""
                'audience':['restaurant'],'schema':{'type':'object','required':['lines'],
                'properties':{'lines':{'type':'array','items':{'$ref':'#/$defs/line'}}},
                '$defs':{'line':{'properties':{'quantity':{'type':'integer','minimum':1}}}}}""");
        Hook hook = restaurant.subscribe(receiver);
        String wrong = restaurant.event(type, json("{'lines':[{'quantity':1},{'quantity':0}]}"));

        assertThat(admin.post("events", wrong).expectProblem(422).body()).containsPattern("lines.1\\W+quantity");
        admin.post("events", restaurant.event(type, "{}")).expectProblem(422, "lines");
        admin.post("events/batch", json("{'events':[%s]}", wrong)).expectProblem(422, "events[0]", "quantity");
        assertThat(hook.deliveries()).isEmpty();
        admin.post("events", restaurant.event(type, json("{'lines':[{'quantity':2}],'more':1e400}")))
                .expect(202);

        admin.put("event-types/" + type, json("{'description':'d','audience':['restaurant']}"))
                .expect(200);
        admin.post("events", wrong).expect(202);
    }

    @ParameterizedTest
    @ValueSource(strings = {"{'$ref':'%s'}", "{'$schema':'%s'}", "{'properties':{'a':{'$ref':'%s#/x'}}}"})
    void aSchemaNeverFetchesAReference(String schema) {
        receiver.answer(request -> Answer.of(200, "{}"));

        admin.put("event-types/remote.reference", withSchema(json(schema, receiver.url())))
                .expectProblem(422, "schema");

        assertThat(receiver.count()).isZero();
    }

    private static String withSchema(String schema) {
        return json("{'description':'d','audience':['restaurant'],'schema':%s}", json(schema));
    }
}
