package com.veni.webhooks.blackbox;

import static com.veni.webhooks.testing.Json.json;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.veni.webhooks.testing.Reply;
import java.nio.charset.Charset;
import java.util.Collections;
import java.util.List;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Requests as people really send them, and requests past a limit. */
abstract class InputCases extends Cases {
    private static final int MIB = 1 << 20;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "\uFEFF{'event':'order.created','restaurant_id':'%s','data':{'ad':'İğş'}}",
                "\r\n{\r\n\t'event' : 'order.created',\r\n\t'restaurant_id' : '%s',\r\n\t'data' :\r\n {'ad':'İğş'}\r\n}\r\n",
                "{'data':{'ad':'İğş'} ,'restaurant_id':'%s','event':'order.created'}",
                "{'event':'order.created','restaurant_id':' %s  ','data':{'ad':'İğş'}}",
                "{'event':'order.created','restaurant_id':%s,'data':{'ad':'İğş'}}",
                "{'event':'order\\u002ecreated','restaurant_id':'%s','d\\u0061ta':{'ad':'İğş'}}",
                "{'event':'order.created','restaurant_id':'%s','partner_id':null,'external_ref':null,'data':{'ad':'İğş'}}"
            })
    void anUntidyEventIsTheSameAsACleanOne(String template) {
        restaurant.subscribe(receiver);

        Reply accepted = admin.post("events", json(template, restaurant.id())).expect(202);

        assertThat(receiver.await(accepted.text("deliveries/0/id")).body()).endsWith(json("'data':{'ad':'İğş'}}"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"application/json; charset=utf-8", "application/x-www-form-urlencoded", "text/plain"})
    void theContentTypeThatAClientHappensToSendChangesNothing(String type) {
        restaurant.subscribe(receiver);
        String data = json("{'note':'%s'}", "50% & more=".repeat(1000));

        Reply accepted = admin.send(
                "POST", "events", restaurant.event("order.created", data).getBytes(UTF_8), type);

        assertThat(receiver.await(accepted.expect(202).text("deliveries/0/id")).text("data"))
                .isEqualTo(data);
    }

    @Test
    void anUntidySubscriptionIsTheSameAsACleanOne() {
        String untidy =
                "\uFEFF{\r\n  'events': ['order.created'],\r\n  'description': null,\r\n  'url': ' %s '\r\n}\r\n";

        admin.post(restaurant.path() + "/webhooks", json(untidy, receiver.url()))
                .expect(201);

        receiver.await(restaurant.publish());
        restaurant.trySubscribe(receiver.url(), "'events':['order.created']").expectProblem(409);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'event':'order.created','restaurantId':'1','data':{}}                      | restaurantId
            {'event':'order.created','restaurant_id':'1','restaurant_id':'2','data':{}} | restaurant_id
            {'event':'order.created','data':{},'data':{}}                               | data
            {'event':'order.created'}                                                   | data
            {'data':{}}                                                                 | event
            {'event':7,'data':{}}                                                       | event
            {'event':'order.created','restaurant_id':1.5,'data':{}}                     | restaurant_id
            {'event':'order.created','restaurant_id':['1'],'data':{}}                   | restaurant_id
            {'event':'order.created','restaurant_id':'','data':{}}                      | restaurant_id
            {'event':'order.created','external_ref':'a\\u0000b','data':{}}              | external_ref
            {'event':'order.created','idempotency_key':'a\\u0000b','data':{}}           | idempotency_key
            {'event':'order.created','ordering_key':{},'data':{}}                       | ordering_key
            """)
    void aWrongEventIsRefusedByTheNameOfItsField(String event, String field) {
        Reply refused = admin.post("events", json(event));

        assertThat(refused.status()).as("%s", refused).isIn(400, 422);
        assertThat(refused.text("detail") + refused.text("field")).contains(field);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "event=order.created",
                "{'event':'order.created','data':{'a':}}",
                "{'event':'order.created','data':{}",
                "{'event':'order.created','data':{},}",
                "{'event':'order.created','data':{'a':'\\x'}}",
                "{'event':'order.created','data':{'a':'two\nlines'}}",
                "{'event':'order.created','data':{}}\n{'event':'order.ready','data':{}}"
            })
    void whatIsNotJsonIsABadRequest(String text) {
        admin.post("events", json(text)).expectProblem(400, "JSON");
    }

    @ParameterizedTest
    @ValueSource(strings = {"ISO-8859-9", "UTF-16"})
    void bytesThatAreNotUtf8AreRefused(String charset) {
        byte[] event = restaurant.event("order.created", json("{'ad':'Ayşe'}")).getBytes(Charset.forName(charset));
        byte[] hook = json("{'url':'%s','events':['*'],'description':'Ayşe'}", receiver.url())
                .getBytes(Charset.forName(charset));

        admin.send("POST", "events", event, "application/json").expectProblem(400, "UTF-8");
        admin.send("POST", restaurant.path() + "/webhooks", hook, "application/json")
                .expectProblem(400, "UTF-8");
    }

    @Test
    void anEventMayHaveOneMebibyte() {
        restaurant.subscribe(receiver);

        String id = admin.post("events", eventOfSize(MIB)).expect(202).text("deliveries/0/id");

        assertThat(receiver.await(id).body().length()).isGreaterThan(MIB - 100);
        admin.post("events", eventOfSize(MIB + 1)).expectProblem(413);
        admin.post("events/batch", json("{'events':[%s]}", eventOfSize(MIB + 100)))
                .expectProblem(413);
    }

    @Test
    void aBatchMayHaveSixteenMebibytes() {
        String event = eventOfSize(MIB - 100);

        admin.post("events/batch", json("{'events':%s}", Collections.nCopies(16, event)))
                .expect(202);
        admin.post("events/batch", json("{'events':%s}", Collections.nCopies(17, event)))
                .expectProblem(413);
    }

    @Test
    void jsonMayBe128Deep() {
        IntFunction<Reply> nested = depth -> admin.post(
                "events", restaurant.event("order.created", "{\"a\":".repeat(depth - 1) + "1" + "}".repeat(depth - 1)));

        nested.apply(128).expect(202);

        assertThat(List.of(nested.apply(131), nested.apply(100_000))).allSatisfy(refused -> {
            assertThat(refused.status()).isIn(400, 413, 422);
            assertThat(refused.text("detail")).contains("128");
        });
    }

    @Test
    void anOwnersIdWithSpacesAroundItIsRefused() {
        admin.put(restaurant.path() + "%20", json("{'name':'Lokanta'}")).expectProblem(422, "spaces");
    }

    @Test
    void unknownPathsAndMethodsGetProblemDocuments() {
        admin.get("no-such-thing").expectProblem(404);
        admin.delete("events").expectProblem(405);
    }

    private String eventOfSize(int bytes) {
        int frame = restaurant.event("order.created", json("{'a':''}")).length();
        return restaurant.event("order.created", json("{'a':'%s'}", "x".repeat(bytes - frame)));
    }
}
