package com.veni.webhooks.source;

import static com.veni.webhooks.testing.Eventually.eventually;
import static com.veni.webhooks.testing.Eventually.steadily;
import static com.veni.webhooks.testing.Json.each;
import static com.veni.webhooks.testing.Json.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.veni.webhooks.service.Feed;
import com.veni.webhooks.testing.Api;
import com.veni.webhooks.testing.Database;
import com.veni.webhooks.testing.Hook;
import com.veni.webhooks.testing.Installation;
import com.veni.webhooks.testing.Json;
import com.veni.webhooks.testing.Owner;
import com.veni.webhooks.testing.Receiver;
import com.veni.webhooks.testing.Reply;
import com.veni.webhooks.testing.Service;
import com.veni.webhooks.testing.SteppedClock;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import tools.jackson.databind.JsonNode;

/** What every source must do. A test's events are numbered, by their {@code external_ref}. */
@Tag("system")
@Execution(ExecutionMode.CONCURRENT)
abstract class SourceCases {
    final Receiver receiver = new Receiver();
    Installation installation;
    Api admin;
    Owner restaurant;
    Hook hook;

    /** Makes the table or topic, and gives the flags that name it. */
    abstract String[] createSource();

    /** Returns once the source has the messages, in this order. */
    abstract void send(List<String> messages);

    /** Waits until the source has been told that all its messages are taken. */
    abstract void awaitDrained();

    @AfterEach
    void end() {
        if (installation != null) {
            installation.close();
        }
        receiver.close();
    }

    @ParameterizedTest
    @EnumSource
    void refusedMessagesAreSetAsideBlockNothingAndCanBeRetried(Database database) {
        start(database);
        String unknown = restaurant.event("order.paid", "{}", "'external_ref':2");
        String large = restaurant.event("order.created", Json.quoted("ş".repeat(600_000)));

        send(List.of(
                event(0, "'idempotency_key':'k'"),
                "{\"event\":",
                unknown,
                "",
                large,
                event(0, "'idempotency_key':'k'"),
                event(9, "'idempotency_key':'k'"),
                "x".repeat(9 << 20),
                event(1)));

        assertEachOnce(2);
        List<JsonNode> rejected = admin.all("rejected-messages");
        assertThat(each(rejected, "status")).containsExactly("413", "409", "413", "400", "422", "400");
        assertThat(each(rejected, "origin")).doesNotHaveDuplicates();
        assertThat(Json.text(rejected.get(0), "bytes")).isEqualTo(String.valueOf(9 << 20));
        assertThat(Json.text(rejected.get(4), "reason")).contains("'order.paid' is not in the catalog");
        assertThat(Json.text(rejected.get(2), "truncated")).isEqualTo("true");
        assertThat(admin.get(path(rejected.get(2))).text("message")).isEqualTo(large);
        Api owner = restaurant.signedIn().api();
        Stream.of("sources", "rejected-messages", path(rejected.get(4)))
                .forEach(path -> owner.get(path).expect(403));

        String retry = path(rejected.get(4)) + "/retry";
        owner.post(retry).expect(403);
        admin.post(retry).expectProblem(422, "catalog");
        addEventType("order.paid");
        assertThat(admin.post(retry).expect(202).list("deliveries")).hasSize(1);
        admin.post(retry).expect(404);
        admin.delete(path(rejected.get(5))).expect(204);

        assertEachOnce(3);
        assertThat(admin.all("rejected-messages")).hasSize(4);
        assertThat(status().flag("items/0/up")).isTrue();
    }

    @Test
    void twoNodesThatRetryEverythingAtOncePublishEachMessageOnce() {
        start(Database.POSTGRESQL);
        Api other = installation.start().admin();
        send(IntStream.range(0, 60)
                .mapToObj(n -> restaurant.event("order.paid", "{}", "'external_ref':" + n))
                .toList());
        send(List.of("not JSON"));
        eventually(() -> assertThat(admin.all("rejected-messages")).hasSize(61));
        addEventType("order.paid");

        var theirs = CompletableFuture.supplyAsync(() -> other.post("rejected-messages/retry"));
        Reply ours = admin.post("rejected-messages/retry").expect(200);

        assertThat(ours.number("published") + theirs.join().expect(200).number("published"))
                .isEqualTo(60);
        assertThat(each(admin.all("rejected-messages"), "message")).containsExactly("not JSON");
        assertEachOnce(60);
    }

    @Test
    void dataArrivesByteForByteHoweverTheMessageIsWritten() {
        start(Database.SQLITE);
        String data = "{ \"z\": 1.50,\r\n \"a\": \"Çiğ köfte \\u0000 🌶\" }";
        String clean = restaurant.event("order.created", data);

        send(List.of(
                clean,
                "\uFEFF" + clean + "\r\n",
                json("\t{ 'data' : %s ,\r\n'restaurant_id': %s, 'event': 'order.created' } ", data, restaurant.id())));

        assertThat(receiver.await(3)).allSatisfy(it -> assertThat(it.body()).endsWith("\"data\":" + data + "}"));
    }

    @Test
    void aBacklogOfSeveralBatchesIsTakenOnceAfterAYearAway() {
        var clock = new SteppedClock();
        install(Database.SQLITE);
        Service before = installation.start(clock, new Random());
        subscribe(before.admin());
        send(events(0, 5));
        assertEachOnce(5);
        before.close();
        send(events(5, 1100));
        String bulky = Json.quoted("x".repeat(900_000));
        send(IntStream.range(1100, 1110)
                .mapToObj(n -> restaurant.event("order.created", bulky, "'external_ref':" + n))
                .toList());
        clock.advance(Duration.ofDays(365));

        // The first five must stay in the history, to be counted.
        installation.with("--retain-delivered=400d");
        use(installation.start(clock, new Random()).admin());

        assertEachOnce(1110);
    }

    @ParameterizedTest
    @EnumSource
    void aBatchThatNeedsASecondTryIsNotPassedByThoseBehindIt(Database database) {
        start(database);
        int count = 2 * Feed.BATCH_MESSAGES + 10;
        List<String> messages = new ArrayList<>(events(1, count));
        messages.add(0, event(0, "'idempotency_key':'k'"));
        messages.add(1, event(-1, "'idempotency_key':'k'"));

        send(messages);

        assertEachOnce(count);
        assertThat(each(hook.deliveries("limit=250"), "external_ref"))
                .map(Integer::valueOf)
                .isSortedAccordingTo(Comparator.reverseOrder());
        assertThat(each(admin.all("rejected-messages"), "status")).containsExactly("409");
    }

    @Test
    void whileOurDatabaseTakesNoWritesMessagesWaitAndShowAsLag() throws SQLException {
        start(Database.SQLITE);
        send(events(0, 1));
        assertEachOnce(1);

        try (Connection unused = lockOurDatabase()) {
            send(events(1, 8));
            eventually(() -> {
                assertThat(status().number("items/0/waiting")).isEqualTo(7);
                assertThat(Double.parseDouble(status().text("items/0/lag_seconds")))
                        .isPositive();
            });
            assertStillHeld(7);
        }

        assertEachOnce(8);
        eventually(() -> assertThat(status().number("items/0/waiting")).isZero());
    }

    /** The source has not been told that its last messages are taken. */
    abstract void assertStillHeld(int messages);

    Connection lockOurDatabase() throws SQLException {
        Connection connection = installation.connect();
        try (var statement = connection.createStatement()) {
            statement.execute("pragma busy_timeout = 30000");
            statement.execute("begin immediate");
        }
        return connection;
    }

    void install(Database database) {
        installation = Installation.on(database).with(createSource());
    }

    Service start(Database database) {
        install(database);
        Service service = installation.start();
        subscribe(service.admin());
        return service;
    }

    void subscribe(Api node, String... fields) {
        admin = node;
        restaurant = node.newRestaurant();
        hook = restaurant.subscribe(receiver, fields);
    }

    void use(Api node) {
        admin = node;
        hook = hook.via(node);
    }

    String event(int number, String... fields) {
        String[] all = Stream.concat(Stream.of("'external_ref':" + number), Stream.of(fields))
                .toArray(String[]::new);
        return restaurant.event("order.created", json("{'n':%s}", number), all);
    }

    List<String> events(int from, int to) {
        return IntStream.range(from, to).mapToObj(this::event).toList();
    }

    /** The events below this number, and no others, have each become one delivery, which has arrived. */
    void assertEachOnce(int count) {
        eventually(() -> assertThat(receiver.deliveryIds().stream().distinct()).hasSizeGreaterThanOrEqualTo(count));
        awaitDrained();
        List<Integer> expected = IntStream.range(0, count).boxed().toList();
        steadily(() -> assertThat(each(hook.deliveries("limit=250"), "external_ref").stream()
                        .map(Integer::valueOf)
                        .sorted()
                        .toList())
                .isEqualTo(expected));
    }

    Reply status() {
        return admin.get("sources").expect(200);
    }

    void awaitUp() {
        eventually(this::status, status -> status.flag("items/0/up"));
    }

    void awaitDown(String cause) {
        eventually(() -> {
            Reply status = status();
            assertThat(status.text("items/0/last_error")).contains(cause);
            assertThat(status.flag("items/0/up")).isFalse();
        });
    }

    /** Publishes this number over HTTP, and waits for its arrival. */
    void assertApiWorks(int number) {
        admin.get("/readyz").expect(200);
        receiver.await(admin.post("events", event(number)).expect(202).text("deliveries/0/id"));
    }

    private void addEventType(String name) {
        admin.put("event-types/" + name, json("{'description':'Paid','audience':['restaurant']}"))
                .expect(201);
    }

    private static String path(JsonNode rejected) {
        return "rejected-messages/" + Json.text(rejected, "id");
    }
}
