package com.veni.webhooks.testing;

import static com.veni.webhooks.testing.Json.json;

import java.util.List;
import java.util.stream.IntStream;
import tools.jackson.databind.node.ObjectNode;

/**
 * A restaurant, a partner or the platform, handled through {@code api}. Where a method takes {@code fields}, they
 * are further members of the request, as in {@code "'ordered':true"}, and replace those of the same name.
 */
public record Owner(Api api, String kind, String id) {
    public String path() {
        return kind.equals("platform") ? kind : kind + "s/" + id;
    }

    /** A new key of this owner. */
    public String newKey() {
        return api.post(path() + "/keys").expect(201).text("key");
    }

    /** This owner as it sees itself: with a new key of its own, and {@code me} as its id. */
    public Owner signedIn() {
        return new Owner(api.as(newKey()), kind, "me");
    }

    /** Subscribes the receiver to all events. */
    public Hook subscribe(Receiver receiver, String... fields) {
        return subscribe(receiver.url(), fields);
    }

    public Hook subscribe(String url, String... fields) {
        Reply created = trySubscribe(url, fields).expect(201);
        return new Hook(api, path() + "/webhooks/" + created.text("id"), created.text("id"), created.text("secret"));
    }

    public Reply trySubscribe(String url, String... fields) {
        var request = (ObjectNode) Json.parse(json("{'url':%s,'events':['*']}", Json.quoted(url)));
        request.setAll((ObjectNode) Json.parse(members(fields)));
        return api.post(path() + "/webhooks", request.toString());
    }

    /** A publish request for this owner. The data goes in unchanged, and the fields must be new ones. */
    public String event(String name, String data, String... fields) {
        String more = fields.length == 0 ? "}" : "," + members(fields).substring(1);
        return json("{'event':'%s','%s_id':'%s','data':%s%s", name, kind, id, data, more);
    }

    /** Publishes a small event of this owner's usual type and gives the id of its only delivery. */
    public String publish(String... fields) {
        return publishData(json("{'total':120}"), fields);
    }

    public String publishData(String data, String... fields) {
        Reply accepted = api.post("events", event(usualEvent(), data, fields)).expect(202);
        if (accepted.list("deliveries").size() != 1) {
            throw new AssertionError("Expected one delivery, but " + accepted);
        }
        return accepted.text("deliveries/0/id");
    }

    /** Publishes one batch, whose data is {@code {"n":0}} and so on, and gives the ids of all deliveries in order. */
    public List<String> publishMany(int count, String... fields) {
        var events = IntStream.range(0, count)
                .mapToObj(n -> event(usualEvent(), json("{'n':%s}", n), fields))
                .toList();
        return api.post("events/batch", json("{'events':%s}", events)).expect(202).list("items").stream()
                .flatMap(item -> item.get("deliveries").valueStream())
                .map(delivery -> delivery.get("id").asString())
                .toList();
    }

    private String usualEvent() {
        return kind.equals("partner") ? "delivery.created" : "order.created";
    }

    static String members(String... fields) {
        return "{" + String.join(",", fields).replace('\'', '"') + "}";
    }
}
