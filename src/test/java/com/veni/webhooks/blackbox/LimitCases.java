package com.veni.webhooks.blackbox;

import static com.veni.webhooks.testing.Eventually.steadily;
import static com.veni.webhooks.testing.Json.each;
import static com.veni.webhooks.testing.Json.json;
import static com.veni.webhooks.testing.Json.quoted;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.veni.webhooks.testing.Api;
import com.veni.webhooks.testing.Database;
import com.veni.webhooks.testing.Eventually;
import com.veni.webhooks.testing.Hook;
import com.veni.webhooks.testing.Installation;
import com.veni.webhooks.testing.Jar;
import com.veni.webhooks.testing.Owner;
import com.veni.webhooks.testing.Receiver;
import com.veni.webhooks.testing.Reply;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** Each limit, just under and far over, on the real jar with a 256 MB heap. Running out of it ends the process. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Execution(ExecutionMode.SAME_THREAD)
abstract class LimitCases {
    private static final int MIB = 1 << 20;
    private static final String NOWHERE = "https://not-yet.test/";

    private final Database database;
    private Installation installation;
    private Jar jar;
    private Api admin;
    private Owner restaurant;

    LimitCases(Database database) {
        this.database = database;
    }

    @BeforeAll
    void install() {
        installation = Installation.on(database)
                .withJavaOptions("-Xmx256m", "-Xmn72m", "-XX:SurvivorRatio=4", "-XX:+ExitOnOutOfMemoryError");
    }

    @BeforeEach
    void start() {
        if (jar == null || !jar.isAlive()) {
            jar = installation.startJar();
        }
        admin = jar.admin();
        restaurant = admin.newRestaurant();
    }

    @AfterEach
    void theServiceIsUnharmed() {
        assertThat(jar.log().lines().filter(line -> line.contains("OutOf") || line.contains(" ERROR ")))
                .isEmpty();
        admin.post("events", restaurant.event("order.ready", "{}")).expect(202);
    }

    @AfterAll
    void close() {
        installation.close();
    }

    @Test
    void bodies() throws IOException {
        String hooks = restaurant.path() + "/webhooks";
        String hook = json("{'url':'%s','events':['*']}", NOWHERE);

        admin.post(hooks, hook + " ".repeat(MIB / 4 - hook.length())).expect(201);
        admin.post(hooks, hook + " ".repeat(20 * MIB)).expectProblem(413, "262144");
        admin.post("events", event(MIB)).expect(202);
        admin.post("events", event(20 * MIB)).expectProblem(413, "1048576");
        admin.post("events/batch", batch(1, event(15 * MIB))).expectProblem(413, "events[0]");
        admin.post("events/batch", batch(40, event(MIB))).expectProblem(413, "16777216");
        assertThat(statusOf("Content-Length: 1000000000000\r\n\r\n")).isEqualTo(413);
        assertThat(statusOf("Transfer-Encoding: chunked\r\n\r\nfffffff\r\n" + " ".repeat(20 * MIB)))
                .isEqualTo(413);
        assertThat(statusOf("X-Long: " + "x".repeat(20_000) + "\r\n\r\n")).isEqualTo(431);
    }

    @Test
    void theShapeOfJson() {
        assertLimit(128, 400_000, depth -> publish("[".repeat(depth) + "]".repeat(depth)));
        assertLimit(1000, 1_000_000, digits -> publish("9".repeat(digits)));
        assertLimit(
                1000,
                500_000,
                count -> admin.post("events/batch", batch(count, json("{'event':'order.ready','data':1}"))));
        admin.post(restaurant.path() + "/webhooks", "[".repeat(200_000)).expectProblem(422, "128");
    }

    @Test
    void texts() {
        for (String field : List.of("external_ref", "idempotency_key", "ordering_key", "partner_id")) {
            assertLimit(255, 1_000_000, length -> publish("{}", json("'%s':'%s'", field, "x".repeat(length))));
        }
        Hook hook = restaurant.subscribe(NOWHERE, "'events':['order.created']");
        assertLimit(
                2048,
                250_000,
                length -> hook.patch(json("'url':'%s'", NOWHERE + "x".repeat(length - NOWHERE.length()))));
        assertLimit(1000, 250_000, length -> hook.patch(json("'description':'%s'", "x".repeat(length))));
        assertLimit(1000, 250_000, length -> hook.patch(json("'filter':'true%s'", " ".repeat(length - 4))));
        assertLimit(6000, 250_000, length -> hook.patch(json("'headers':{'A':'%s'}", "x".repeat(length - 1))));
        assertLimit(255, 250_000, length -> admin.put(restaurant.path(), json("{'name':'%s'}", "x".repeat(length))));
        assertLimit(255, 3000, length -> admin.put("partners/" + "x".repeat(length), json("{'name':'x'}")));
    }

    @Test
    void countsAndRanges() {
        Hook hook = restaurant.subscribe(NOWHERE, "'events':['order.created']");
        Map.of("rate_limit", 10_000, "max_concurrency", 128, "timeout_seconds", 60, "disable_after", 1_000_000)
                .forEach((field, most) ->
                        assertLimit(most, Integer.MAX_VALUE, n -> hook.patch(json("'%s':%s", field, n))));
        assertLimit(31_536_000, Integer.MAX_VALUE, n -> hook.post("rotate-secret", "'grace_seconds':" + n));
        assertLimit(250, Integer.MAX_VALUE, n -> admin.get("deliveries?limit=" + n));
        assertLimit(200, 15_000, n -> hook.patch("'events':" + Collections.nCopies(n, "'order.created'")));
        assertLimit(
                20,
                5000,
                n -> hook.patch(IntStream.range(0, n)
                        .mapToObj(i -> "'H" + i + "':'x'")
                        .collect(Collectors.joining(",", "'headers':{", "}"))));
    }

    @Test
    void simultaneousFullBatches() {
        String batch = batch(16, event(MIB - 100));

        assertAcceptedOrPutOff(12, () -> admin.post("events/batch", batch));
    }

    @Test
    void simultaneousEventsThatAreCostlyToHoldAsTrees() {
        restaurant.subscribe(NOWHERE, "'filter':'false'");
        var keys = new AtomicInteger();

        assertAcceptedOrPutOff(
                12, () -> publish(manyLists(MIB - 200), "'idempotency_key':'tree-" + keys.incrementAndGet() + "'"));
    }

    @Test
    void simultaneousSubscriptionsThatAreCostlyToHoldAsTrees() {
        Owner owner = restaurant.signedIn();
        String body = json("{'events':%s}", manyLists(MIB / 4 - 100));

        assertThat(Cases.simultaneously(
                        80,
                        () -> owner.api().post(owner.path() + "/webhooks", body).status()))
                .isSubsetOf(422, 429, 503);
    }

    @Test
    void longFieldNamesAreNotKept() {
        for (int n = 0; n < 12; n++) {
            int batch = n;
            // Refused for the last event, after every name has been read.
            admin.post(
                            "events/batch",
                            IntStream.range(0, 15)
                                    .mapToObj(i -> restaurant.event(
                                            "order.created", json("{'%s-%s%s':1}", batch, i, "x".repeat(MIB - 200))))
                                    .collect(Collectors.joining(",", "{\"events\":[", ",{}]}")))
                    .expectProblem(422, "events[15]");
        }
    }

    @Test
    void simultaneousBatchesToFiftySubscriptions() {
        IntStream.range(0, 50)
                .forEach(n -> restaurant
                        .subscribe(NOWHERE + n, "'events':['order.created']")
                        .post("disable")
                        .expect(200));
        restaurant.trySubscribe(NOWHERE).expectProblem(422, "50");
        String batch = batch(1000, restaurant.event("order.created", "{}"));

        assertAcceptedOrPutOff(16, () -> admin.post("events/batch", batch));
    }

    @Test
    void fullEventsFanOutAndAreReadBackSimultaneously() {
        try (var receiver = new Receiver()) {
            List<Hook> hooks = IntStream.range(0, 6)
                    .mapToObj(n -> restaurant.subscribe(receiver.url() + "/" + n, "'events':['order.created']"))
                    .toList();
            admin.post("events/batch", batch(15, event(MIB))).expect(202);
            hooks.forEach(hook -> hook.awaitCount("delivered", 15));
            String delivery = hooks.get(0).path() + "/deliveries/"
                    + each(hooks.get(0).deliveries(), "id").get(0);

            assertThat(Cases.simultaneously(40, () -> admin.get(delivery).status()))
                    .containsOnly(200);
        }
    }

    @Test
    void anOwnersUnfinishedUploadsHoldUpNoPublisher() throws IOException {
        String key = restaurant.newKey();
        var sockets = new ArrayList<Socket>();
        try {
            for (int i = 0; i < 95; i++) {
                sockets.add(
                        open("restaurants/me/webhooks", key, "Content-Length: 262144\r\n\r\n" + " ".repeat(262_000)));
            }
            steadily(() -> admin.post("events", event(MIB)).expect(202));
        } finally {
            for (Socket socket : sockets) {
                socket.close();
            }
        }
    }

    /** The most is accepted. One more, and far more, get a refusal that states the limit. */
    private static void assertLimit(int most, int farOver, IntFunction<Reply> call) {
        Reply accepted = call.apply(most);
        assertThat(accepted.status()).as("%s", accepted).isBetween(200, 202);
        call.apply(most + 1).expectProblem(422, String.valueOf(most));
        assertThat(call.apply(farOver).status()).isIn(413, 422);
    }

    private static void assertAcceptedOrPutOff(int callers, Supplier<Reply> publish) {
        assertThat(Cases.simultaneously(callers, () -> publish.get().status()))
                .contains(202)
                .isSubsetOf(202, 503);
    }

    private Reply publish(String data, String... fields) {
        return admin.post("events", restaurant.event("order.created", data, fields));
    }

    private String event(int bytes) {
        int frame = restaurant.event("order.created", quoted("")).length();
        return restaurant.event("order.created", quoted("x".repeat(bytes - frame)));
    }

    private static String batch(int count, String event) {
        return "{\"events\":[" + String.join(",", Collections.nCopies(count, event)) + "]}";
    }

    /** Some fifty times as large as a tree. */
    private static String manyLists(int bytes) {
        return "[" + ("[".repeat(50) + "]".repeat(50) + ",").repeat(bytes / 101) + "0]";
    }

    /** For a batch request that no HTTP client would send. */
    private int statusOf(String rest) throws IOException {
        try (Socket socket = open("events/batch", admin.token(), rest)) {
            return Integer.parseInt(new String(socket.getInputStream().readNBytes(12), UTF_8).substring(9));
        }
    }

    private Socket open(String path, String token, String rest) throws IOException {
        var socket = new Socket(InetAddress.getLoopbackAddress(), admin.port());
        socket.setSoTimeout((int) Eventually.PATIENCE.toMillis());
        String head =
                "POST /api/v1/" + path + " HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer " + token + "\r\n";
        socket.getOutputStream().write((head + rest).getBytes(UTF_8));
        return socket;
    }
}
