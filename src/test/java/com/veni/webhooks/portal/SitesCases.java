package com.veni.webhooks.portal;

import static com.veni.webhooks.portal.Visitor.page;
import static com.veni.webhooks.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.veni.webhooks.testing.Api;
import com.veni.webhooks.testing.Database;
import com.veni.webhooks.testing.Hook;
import com.veni.webhooks.testing.Installation;
import com.veni.webhooks.testing.Owner;
import com.veni.webhooks.testing.Receiver;
import com.veni.webhooks.testing.Reply;
import com.veni.webhooks.testing.Service;
import com.veni.webhooks.testing.SteppedClock;
import java.sql.SQLException;
import java.time.Duration;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** One service for the cases of a database. Its clock moves only forwards, and only when a test says so. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class SitesCases {
    final SteppedClock clock = new SteppedClock();
    final Receiver receiver = new Receiver();
    Installation installation;
    Service service;
    Api admin;

    abstract Database database();

    @BeforeAll
    void start() {
        installation = Installation.on(database()).with("--key-rate-limit=100000");
        service = installation.start(clock, new Random(1));
        admin = service.admin();
    }

    @AfterAll
    void stop() {
        installation.close();
        receiver.close();
    }

    @Test
    void lookingAtALinkLeavesItAndEnteringUsesItUp() {
        String link = Visitor.link(admin.newRestaurant());
        var scanner = new Visitor(admin);
        scanner.get(link).expect(200);
        assertThat(scanner.get(link).expect(200).header("Set-Cookie")).isNull();

        assertThat(new Visitor(admin).post(link).expect(303).header("Set-Cookie"))
                .containsIgnoringCase("HttpOnly")
                .contains("SameSite=Lax");
        scanner.post(link).expectProblem(404, "has been used");
        assertThat(scanner.get("/portal").expect(303).header("Location")).isEqualTo("/portal/signed-out");
    }

    @Test
    void revokingAKeyEndsItsLinksAndSignInsAndNoOthers() {
        Owner owner = admin.newRestaurant();
        Owner byKey = owner.signedIn();
        Visitor ended = Visitor.of(byKey);
        String link = Visitor.link(byKey);
        Visitor invited = Visitor.of(owner);

        admin.delete(owner.path() + "/keys/" + admin.get(owner.path() + "/keys").text("items/0/id"))
                .expect(204);
        ended.get("/portal").expect(303);
        ended.post(link).expect(404);
        invited.get("/portal").expect(200);
        admin.delete(owner.path()).expect(204);
        invited.get("/portal").expect(303);
    }

    @Test
    void signingOutEndsTheSignInForACopyOfTheCookieToo() {
        Visitor visitor = Visitor.of(admin.newPartner());
        var copy = new Visitor(admin);
        copy.cookies.putAll(visitor.cookies);
        visitor.post("/portal/sign-out").expect(303);
        copy.get("/portal").expect(303);
    }

    @Test
    void anOwnerReachesNothingOfAnotherNorTheConsole() {
        Owner other = admin.newRestaurant();
        Hook theirs = other.subscribe(receiver);
        String delivery = "/deliveries/" + other.publish("'external_ref':'THEIRS'");
        Owner owner = admin.newRestaurant();
        Hook own = owner.subscribe(receiver);
        Visitor visitor = Visitor.of(owner);

        for (String path : List.of("", "/dead-letters", "/settings", "/deliveries.csv", delivery, delivery + "/body")) {
            visitor.get(page(theirs) + path).expect(404);
        }
        for (String path : List.of(
                "/test",
                "/enable",
                "/dead-letters/replay",
                "/settings/save",
                "/settings/rotate",
                "/settings/disable",
                "/settings/delete",
                delivery + "/resend")) {
            visitor.post(page(theirs) + path).expect(404);
        }
        visitor.get(page(own) + delivery).expect(404);
        assertThat(visitor.get("/portal/find?external_ref=THEIRS").body()).contains("No delivery has this reference");
        visitor.cookies.put("veni_console", visitor.cookies.get("veni_portal"));
        visitor.get("/console/owners/1/portal").expect(303);
        owner.signedIn().api().post(other.path() + "/portal-links").expect(404);
    }

    @Test
    void theExportHasEveryRowOnceAndRunsNoFormula() {
        Owner owner = admin.newRestaurant();
        Hook hook = owner.subscribe(receiver);
        hook.post("disable").expect(200);
        List<String> ids = new ArrayList<>(owner.publishMany(600));
        ids.add(owner.publish("'external_ref':'=1+1;İğş'"));
        hook.awaitCount("exhausted", 601);
        Visitor visitor = Visitor.of(owner);
        visitor.cookies.put("veni_zone", "Europe/Istanbul");

        Reply file = visitor.get(page(hook) + "/deliveries.csv?lang=tr").expect(200);
        assertThat(file.header("Transfer-Encoding")).isEqualTo("chunked");
        assertThat(file.body())
                .startsWith("\uFEFF\"Zaman (Europe/Istanbul)\";\"Sipariş no\";")
                .contains(DateTimeFormatter.ofPattern("HH:mm:ss")
                                .format(clock.instant().atOffset(ZoneOffset.ofHours(3)))
                        + "\";\"'=1+1;İğş\";\"order.created\";\"Ulaşamadı\"");
        assertThat(file.body().lines().skip(1).map(line -> line.substring(line.length() - 37, line.length() - 1)))
                .containsExactlyInAnyOrderElementsOf(ids);
        assertThat(visitor.get(page(hook) + "/deliveries.csv?lang=en&status=delivered")
                        .body()
                        .lines())
                .singleElement()
                .asString()
                .contains("\",\"Order reference\",");
        assertThat(visitor.get(page(hook) + "/dead-letters?replay=true").body())
                .contains("601 dead letters would be resent.");
    }

    @Test
    void chartsCountEachAttemptOnceThroughRestartsAndOldCountsAreDeleted() throws SQLException {
        try (var own = Installation.on(database());
                var flaky = new Receiver().answer(200, 200, 500)) {
            var time = new SteppedClock();
            Service node = own.start(time, new Random(1));
            Owner owner = node.admin().newRestaurant();
            Hook hook = owner.subscribe(flaky, "'retry_profile':'none'");
            hook.awaitStatus(owner.publish(), "delivered");
            node = node.restart();
            hook.awaitStatus(owner.publish(), "delivered");
            hook.awaitStatus(owner.publish(), "exhausted");
            Visitor visitor = Visitor.of(owner);
            String counts = "Delivered: 2, Failed attempts: 1";
            eventually(() -> assertThat(visitor.get("/portal").body()).contains("Last 24 hours. " + counts));
            node = node.restart();
            assertThat(visitor.get("/portal").body()).contains("Last 24 hours. " + counts, "Dead letters: 1");
            assertThat(Visitor.operator(node.admin()).get("/console?day=true").body())
                    .contains("Throughput. " + counts, "Median: ≤ 1 ms");

            time.advance(Duration.ofDays(3));
            node = node.restart();
            hook.awaitStatus(owner.publish(), "exhausted");
            node.close();
            try (var sql = own.connect();
                    var row = sql.createStatement()
                            .executeQuery(
                                    "select sum(delivered), sum(failed), (select count(distinct at) from service_minutes) from subscription_hours")) {
                row.next();
                assertThat(List.of(row.getInt(1), row.getInt(2), row.getInt(3))).containsExactly(0, 1, 1);
            }
        }
    }

    @Test
    void theHistoryIsSearchedByEventStatusReferenceAndLocalTime() {
        Owner owner = admin.newRestaurant();
        Hook hook = owner.subscribe(receiver);
        String created = owner.publish("'external_ref':'A-1'");
        hook.awaitStatus(created, "delivered");
        hook.post("disable");
        String minute = clock.instant()
                .atOffset(ZoneOffset.ofHours(3))
                .format(DateTimeFormatter.ofPattern("yyyy-MM-dd'T'HH:mm"));
        clock.advance(Duration.ofMinutes(1));
        String ready = admin.post("events", owner.event("order.ready", "{}")).text("deliveries/0/id");
        hook.awaitStatus(ready, "exhausted");
        Visitor visitor = Visitor.of(owner);
        visitor.cookies.put("veni_zone", "Europe/Istanbul");

        for (String query : List.of(
                "event=order.created",
                "status=delivered",
                "external_ref=A-1",
                "since=" + minute + "&until=" + minute)) {
            assertThat(visitor.get(page(hook) + "?" + query).body())
                    .as(query)
                    .contains(created)
                    .doesNotContain(ready);
        }
        visitor.post(page(hook) + "/enable").expectProblem(403, "only the operator can enable it");
        hook.post("enable").expect(200);
        visitor.submit(page(hook) + "/deliveries/" + ready + "/resend");
        hook.awaitStatus(ready, "delivered");
        assertThat(visitor.get(page(hook) + "/deliveries/" + ready + "/body").body())
                .isEqualTo(receiver.await(ready).body());
    }

    @Test
    void theConsoleListsThoseInTroubleAndEnablesThem() {
        try (var down = new Receiver().answer(500)) {
            Owner owner = admin.newRestaurant();
            Hook disabled = owner.subscribe(down, "'disable_after':1");
            String missed = owner.publish();
            disabled.awaitStatus(missed, "exhausted");
            Owner other = admin.newRestaurant();
            Hook failing = other.subscribe(down);
            failing.awaitStatus(other.publish(), "failed");
            Hook healthy = admin.newRestaurant().subscribe(receiver);

            Visitor operator = Visitor.operator(admin);
            assertThat(operator.get("/console/subscriptions").body())
                    .contains(disabled.id(), failing.id())
                    .doesNotContain(healthy.id());
            down.answer(200);
            assertThat(operator.submit("/console/subscriptions/enable", "chosen", disabled.id(), "replay", "true"))
                    .contains("1 subscription was enabled.");
            disabled.awaitStatus(missed, "delivered");
            assertThat(operator.get("/console/deliveries?external_ref=" + missed)
                            .body())
                    .contains("/console/deliveries/" + missed);
        }
    }
}
