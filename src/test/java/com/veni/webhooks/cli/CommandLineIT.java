package com.veni.webhooks.cli;

import static com.veni.webhooks.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.veni.webhooks.testing.Api;
import com.veni.webhooks.testing.Database;
import com.veni.webhooks.testing.Hook;
import com.veni.webhooks.testing.Installation;
import com.veni.webhooks.testing.Jar;
import com.veni.webhooks.testing.Json;
import com.veni.webhooks.testing.Owner;
import com.veni.webhooks.testing.Ports;
import com.veni.webhooks.testing.Received;
import com.veni.webhooks.testing.Receiver;
import com.veni.webhooks.testing.Reply;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** The commands against the real jar. Those that read variables run as processes, and the rest in this JVM. */
class CommandLineIT {
    private static final String ESCAPE = "\u001b";
    private static Installation installation;
    private static Api admin;

    private final Receiver receiver = new Receiver();
    private final Owner restaurant = admin.newRestaurant();

    @TempDir
    Path folder;

    @BeforeAll
    static void start() {
        installation = Installation.on(Database.SQLITE).with("--retry-fast=50ms");
        admin = installation.startJar().admin();
    }

    @AfterAll
    static void stop() {
        installation.close();
    }

    @AfterEach
    void closeReceiver() {
        receiver.close();
    }

    @Test
    void publishesOneEventByteForByte() throws IOException {
        restaurant.subscribe(receiver);
        String data = "{ \"z\": 600.00,\r\n \"a\": [9007199254740993, 1e400, \"İğş😀\"] }";
        Path file = Files.writeString(folder.resolve("data.json"), "\ufeff" + data + "\r\n");
        String[] command = {
            "publish",
            "order.created",
            "--restaurant",
            restaurant.id(),
            "--data=@" + file,
            "--idempotency-key=once",
            "--json"
        };

        String delivery = veni(command).expect(0).text("deliveries/0/id");

        assertThat(receiver.await(delivery).body()).endsWith("\"data\":" + data + "}");
        assertThat(veni(command).expect(0).text("deliveries/0/id")).isEqualTo(delivery);
        assertThat(veni("publish", "order.created", "--data=1,\"partner_id\":7")
                        .expect(1)
                        .err())
                .contains("not valid JSON");
        assertThat(veni("publish", "order.lost", "--data={}").expect(1).err()).contains("order.lost");
    }

    @Test
    void aFileNamesItsBadLinesAndCanBeRunAgainOnceMended() throws IOException {
        Hook hook = restaurant.subscribe(receiver);
        String twin = restaurant.event("order.created", "{\"total\": 600.00}");
        String misnamed = restaurant.event("order.redy", "{\"n\":2}");
        String huge = restaurant.event("order.created", '"' + "x".repeat(3 << 20) + '"');
        Path file = folder.resolve("events.jsonl");
        Files.writeString(file, "\ufeff" + String.join("\r\n", twin, "", "{oops", misnamed, huge, twin));

        List<JsonNode> report =
                veni("publish", "--file=" + file, "--json").expect(1).jsonLines();

        assertThat(Json.each(report.subList(0, 3), "line")).containsExactlyInAnyOrder("3", "4", "5");
        assertThat(report.toString()).contains("not valid JSON", "order.redy", "1048576 bytes");
        assertThat(report.get(3)).hasToString("{\"accepted\":2,\"deliveries\":2,\"refused\":3}");
        assertThat(receiver.await(2)).allMatch(request -> request.body().endsWith("{\"total\": 600.00}}"));

        Files.write(file, List.of(misnamed.replace("redy", "ready"), twin, twin));
        assertThat(veni("publish", "--file=" + file).expect(0).out()).startsWith("Accepted: 3.");
        assertThat(hook.deliveries()).hasSize(3);

        veni("publish", "--file=" + file, "--run=second").expect(0);
        assertThat(hook.deliveries()).hasSize(6);
    }

    @Test
    void aFileMayBeLongerThanABatchAndAListLongerThanAPage() throws IOException {
        Hook hook = restaurant.subscribe(receiver);
        hook.post("disable").expect(200);
        Path file = Files.write(
                folder.resolve("events.jsonl"),
                IntStream.range(0, 1100)
                        .mapToObj(n -> restaurant.event("order.created", "{\"n\":" + n + "}"))
                        .toList());

        assertThat(veni("publish", "--file=" + file, "--json").expect(0).text("deliveries"))
                .isEqualTo("1100");

        Run all = veni("deliveries", "list", restaurant.path(), hook.id(), "--limit=0", "--json")
                .expect(0);
        assertThat(Json.each(all.jsonLines(), "id")).hasSize(1100).doesNotHaveDuplicates();
        Run some = veni("deliveries", "list", restaurant.path(), hook.id(), "--limit=260")
                .expect(0);
        assertThat(some.out()).hasLineCount(261);
        assertThat(some.err()).contains("--limit 0");
    }

    @Test
    void aLostAnswerIsRetriedWithTheSameKey() {
        Hook hook = restaurant.subscribe(receiver);
        try (Receiver gateway = new Receiver()) {
            gateway.answer(request -> {
                Reply reply = admin.post("events", request.body());
                return gateway.count() == 1
                        ? Receiver.Answer.of(504, "<html>")
                        : Receiver.Answer.of(reply.status(), reply.body());
            });
            Run.veni(
                            "publish",
                            "order.created",
                            "--restaurant",
                            restaurant.id(),
                            "--data={}",
                            "--url",
                            gateway.url(),
                            "--token=any")
                    .expect(0);
            assertThat(gateway.count()).isEqualTo(2);
            assertThat(hook.deliveries()).hasSize(1);

            gateway.answer(503);
            Run busy = Run.veni(
                            "publish",
                            "order.created",
                            "--data={}",
                            "--retry-for=0s",
                            "--url",
                            gateway.url(),
                            "--token=any")
                    .expect(3);
            assertThat(busy.err())
                    .contains("--idempotency-key " + gateway.requests().get(2).text("idempotency_key"));
        }
    }

    @Test
    void managesOwnersAndKeys() {
        String owner = "partners/kurye-7";
        veni("owners", "put", owner, "--name=Hızlı Kurye").expect(0);
        assertThat(veni("owners", "suspend", owner, "--json").expect(0).text("suspended"))
                .isEqualTo("true");
        veni("owners", "put", owner, "--name=Kurye").expect(0);
        assertThat(veni("owners", "list", "partners").expect(0).out()).containsPattern("kurye-7 +Kurye +true");
        veni("owners", "resume", owner).expect(0);
        assertThat(veni("owners", "show", owner).expect(0).out()).containsPattern("suspended +false");

        Run key = veni("keys", "create", owner, "--json").expect(0);
        String[] asOwner = {"subscriptions", "list", "partners/me", "--url=" + url(), "--token=" + key.text("key")};
        Run.veni(asOwner).expect(0);
        assertThat(veni("keys", "list", owner).expect(0).out())
                .contains(key.text("id"))
                .doesNotContain(key.text("key"));
        veni("keys", "revoke", owner, key.text("id")).expect(0);
        Run.veni(asOwner).expect(1);

        veni("owners", "delete", owner).expect(0);
        veni("owners", "show", owner).expect(1);
    }

    @Test
    void managesASubscription() {
        String owner = restaurant.path();
        Run made = veni(
                        "subscriptions",
                        "create",
                        owner,
                        "--to",
                        receiver.url(),
                        "--events=order.created, order.ready",
                        "--json",
                        "--options={\"headers\":{\"X-Till\":\"3\"}}")
                .expect(0);
        String id = made.text("id");
        veni("subscriptions", "update", owner, id, "--description=Kasa").expect(0);
        assertThat(veni("subscriptions", "show", owner, id).expect(0).out())
                .contains("Kasa", "order.created,order.ready");

        String secret = veni("subscriptions", "rotate-secret", owner, id, "--grace=0s", "--json")
                .expect(0)
                .text("secret");
        veni("subscriptions", "test", owner, id).expect(0);
        Received ping = receiver.await(1).get(0);
        assertThat(ping.header("X-Till")).isEqualTo("3");
        assertThat(List.of(ping.signedWith(secret), ping.signedWith(made.text("secret"))))
                .containsExactly(true, false);
        receiver.answer(500, 200);
        assertThat(veni("subscriptions", "test", owner, id).expect(1).out()).containsPattern("status_code +500");

        assertThat(veni("subscriptions", "list", owner, "--disabled").expect(0).out())
                .isEmpty();
        veni("subscriptions", "disable", owner, id).expect(0);
        assertThat(veni("subscriptions", "list", "--disabled").expect(0).out())
                .containsPattern(id + " +restaurant +" + restaurant.id() + " +false");
        String missed = restaurant.publish();
        veni("subscriptions", "enable", owner, id, "--replay").expect(0);
        receiver.await(missed);

        veni("subscriptions", "delete", owner, id).expect(0);
        veni("subscriptions", "show", owner, id).expect(1);
    }

    @Test
    void findsAndResendsDeadLettersWithoutPassingOnEscapes() {
        Hook hook = restaurant.subscribe(receiver, "'disable_after':2");
        String owner = restaurant.path();
        receiver.answer(request -> Receiver.Answer.of(500, ESCAPE + "[2Jtill is off"));
        String id = restaurant.publishData("{\"note\":\"\u009b2J\"}", "'external_ref':'A 1&2'");
        hook.awaitStatus(id, "exhausted");
        hook.await("enabled", false);

        assertThat(veni("deliveries", "list", "--external-ref=A 1&2", "--status=exhausted", "--since=1h")
                        .expect(0)
                        .out())
                .hasLineCount(2)
                .contains(id, hook.id())
                .doesNotContain(" - ");
        assertThat(veni("deliveries", "show", owner, hook.id(), id).expect(0).out())
                .contains("till is off", "\\u009b2J")
                .doesNotContain(ESCAPE, "\u009b");

        receiver.answer(200);
        veni("subscriptions", "enable-all", "--disabled-since=1h").expect(0);
        assertThat(veni("replay", owner, hook.id(), "--until=1h", "--json")
                        .expect(0)
                        .text("count"))
                .isEqualTo("0");
        assertThat(veni("replay", owner, hook.id(), "--dry-run").expect(0).out())
                .contains("match: 1");
        assertThat(veni("replay", owner, hook.id()).expect(0).out()).contains("resent: 1");
        hook.awaitStatus(id, "delivered");
        veni("deliveries", "resend", owner, hook.id(), id).expect(0);
        assertThat(receiver.await(4).get(3).deliveryId()).isEqualTo(id);
    }

    @Test
    void listenFailsOnRequestVerifiesAndSavesForVerify() throws IOException {
        int port = Ports.free();
        Hook hook = restaurant.subscribe("http://localhost:" + port + "/pos");
        Run listen = Run.veni(
                "listen",
                "--port=" + port,
                "--secret",
                hook.secret(),
                "--fail=1",
                "--fail-with=503",
                "--count=3",
                "--save=" + folder,
                "--json");
        eventually(() -> assertThat(listen.err()).contains("Listening"));

        String id = restaurant.publish();
        hook.awaitStatus(id, "delivered");
        new Api(port, null).post("/forged", ESCAPE + "[2J").expect(401);

        List<JsonNode> arrivals = listen.expect(0).jsonLines();
        assertThat(Json.each(arrivals, "status")).containsExactly("503", "200", "401");
        assertThat(Json.each(arrivals, "verified")).containsExactly("true", "true", "false");
        assertThat(Json.each(arrivals, "delivery")).containsExactly(id, id, "");
        try (Stream<Path> saved = Files.list(folder)) {
            Run.veni("verify", saved.sorted().toList().get(0).toString(), "--secret", hook.secret())
                    .expect(0);
        }
    }

    @Test
    void theLocalTokenGoesOnlyToTheLocalService() throws IOException {
        Files.writeString(folder.resolve("admin-token"), Installation.ADMIN_TOKEN + "\n");
        installation
                .withEnvironment("VENI_DATA_DIR", folder.toString())
                .withEnvironment("VENI_PORT", "" + admin.port());

        Jar local = installation.runJar("owners", "show", restaurant.path());
        Jar named = installation.runJar("owners", "show", restaurant.path(), "--url", receiver.url());

        assertThat(local.awaitExit()).as(local.log()).isZero();
        assertThat(local.log()).contains("Lokanta " + restaurant.id());
        assertThat(named.awaitExit()).isEqualTo(2);
        assertThat(receiver.count()).isZero();
    }

    @Test
    void anUnknownLogLevelStopsTheStart() {
        try (Installation other = Installation.on(Database.SQLITE).withEnvironment("VENI_LOG_LEVEL", "WARNING")) {
            Jar serve = other.runJar("serve", "--port=0");

            assertThat(serve.awaitExit()).isEqualTo(2);
            assertThat(serve.log()).hasLineCount(1).contains("VENI_LOG_LEVEL", "'WARNING'");
        }
    }

    private static Run veni(String... args) {
        return Run.veni(
                Stream.concat(Stream.of(args), Stream.of("--url=" + url(), "--token=" + Installation.ADMIN_TOKEN))
                        .toArray(String[]::new));
    }

    private static String url() {
        return "http://127.0.0.1:" + admin.port();
    }
}
