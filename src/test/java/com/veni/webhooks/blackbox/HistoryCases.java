package com.veni.webhooks.blackbox;

import static com.veni.webhooks.testing.Eventually.steadily;
import static com.veni.webhooks.testing.Json.each;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.veni.webhooks.testing.Hook;
import com.veni.webhooks.testing.Receiver.Answer;
import com.veni.webhooks.testing.Reply;
import java.net.URLEncoder;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Listing deliveries, resending one and replaying many. */
abstract class HistoryCases extends Cases {
    @Test
    void sevenRowsWithOneTimestampEachAppearOnceInPagesOfTwo() {
        Hook hook = restaurant.subscribe(receiver);
        var ids = new ArrayList<>(restaurant.publishMany(7));
        Collections.reverse(ids);

        assertThat(admin.get(hook.path() + "/deliveries?limit=2").list("items")).hasSize(2);
        assertThat(each(hook.deliveries("limit=2"), "id")).isEqualTo(ids);
    }

    @ParameterizedTest
    @ValueSource(strings = {"limit=0", "limit=many", "cursor=%21%21", "status=dead", "since=yesterday"})
    void aWrongQueryIsRefusedByName(String query) {
        admin.get(restaurant.subscribe(receiver).path() + "/deliveries?" + query)
                .expectProblem(422, query.substring(0, query.indexOf('=')));
    }

    @Test
    void theHistoryIsSearchedByStatusEventReferenceAndTime() {
        startStepped();
        Hook hook = restaurant.subscribe(receiver.answer(200, 500), NONE);
        String old = restaurant.publish("'external_ref':'Sİ 100%'");
        hook.awaitStatus(old, "delivered");
        String between = clock.instant().plusSeconds(30).toString();
        clock.advance(ofMinutes(1));
        String recent = admin.post("events", restaurant.event("order.ready", "{}", "'external_ref':'Sİ 1000'"))
                .text("deliveries/0/id");
        hook.awaitStatus(recent, "exhausted");
        String inIstanbul =
                Instant.parse(between).atOffset(ZoneOffset.ofHours(3)).format(DateTimeFormatter.ISO_OFFSET_DATE_TIME);

        Map.of(
                        "status=delivered",
                        List.of(old),
                        "status=exhausted",
                        List.of(recent),
                        "event=order.ready",
                        List.of(recent),
                        "external_ref=" + URLEncoder.encode("Sİ 100%", UTF_8),
                        List.of(old),
                        "since=" + between,
                        List.of(recent),
                        "since=" + URLEncoder.encode(inIstanbul, UTF_8),
                        List.of(recent),
                        "since=" + receiver.await(recent).text("occurred_at"),
                        List.of(recent),
                        "until=" + between,
                        List.of(old),
                        "status=delivered&event=order.ready",
                        List.<String>of())
                .forEach((query, expected) -> {
                    assertThat(each(hook.deliveries(query), "id")).as(query).isEqualTo(expected);
                    assertThat(each(admin.all("deliveries?" + query), "id"))
                            .as(query)
                            .isEqualTo(expected);
                });
    }

    @Test
    void anAttemptShowsTheStartOfTheResponse() {
        receiver.answer(request -> Answer.of(500, "Mutfak kapalı " + "x".repeat(200_000)));
        Hook hook = restaurant.subscribe(receiver, STANDARD);

        Reply delivery = hook.awaitStatus(restaurant.publish(), "failed");

        assertThat(delivery.text("attempts/0/response_excerpt"))
                .startsWith("Mutfak kapalı")
                .hasSizeLessThan(10_000);
        assertThat(delivery.instant("attempts/0/at")).isCloseTo(Instant.now(), within(1, ChronoUnit.MINUTES));
    }

    @Test
    void eachResendIsAFreshRunOfTheProfile() {
        Hook hook = restaurant.subscribe(receiver.answer(500));
        String id = restaurant.publish();
        hook.awaitStatus(id, "exhausted", 6);

        hook.resend(id).expect(202);
        hook.awaitStatus(id, "exhausted", 12);
        hook.resend(id).expect(202);
        hook.awaitStatus(id, "exhausted", 18);

        assertThat(receiver.deliveryIds()).hasSize(18).containsOnly(id);
    }

    @Test
    void aFailedDeliveryIsResentAtOnceAndSoIsADeliveredOne() {
        Hook hook = restaurant.subscribe(receiver.answer(500, 200), STANDARD);
        String id = restaurant.publish();
        hook.awaitStatus(id, "failed");

        hook.resend(id).expect(202);
        hook.awaitStatus(id, "delivered", 2);
        hook.resend(id).expect(202);
        hook.awaitStatus(id, "delivered", 3);
    }

    @Test
    void aResentRetryIsNotSentAgainAtItsOldTime() {
        startStepped();
        Hook hook = restaurant.subscribe(receiver.answer(500, 200));
        String id = restaurant.publish();
        hook.awaitStatus(id, "failed");
        hook.resend(id).expect(202);
        hook.awaitStatus(id, "delivered");

        clock.advance(ofHours(1));

        steadily(() -> assertThat(receiver.count()).isEqualTo(2));
    }

    @Test
    void whatIsQueuedInFlightOrDisabledCannotBeResent() {
        Hook hook = restaurant.subscribe(receiver.hold(), "'max_concurrency':1");
        List<String> ids = restaurant.publishMany(2);
        receiver.await(1);

        ids.forEach(id -> hook.resend(id).expectProblem(409));
        receiver.release();
        hook.awaitCount("delivered", 2);
        hook.post("disable").expect(200);

        hook.resend(ids.get(0)).expectProblem(409);
        hook.resend(UUID.randomUUID().toString()).expectProblem(404);
    }

    @Test
    void aRetryInFlightCannotBeResent() {
        Hook hook = restaurant.subscribe(receiver.answer(500, 200), STANDARD);
        String id = restaurant.publish();
        hook.awaitStatus(id, "failed");
        receiver.hold();

        List<Integer> statuses = simultaneously(6, () -> hook.resend(id).status());

        assertThat(statuses).containsOnly(202, 409).containsOnlyOnce(202);
        receiver.release();
        hook.awaitStatus(id, "delivered", 2);
    }

    @Test
    void aReplayTakesTheDeadLettersThatMatch() {
        startStepped();
        Hook hook = restaurant.subscribe(receiver);
        hook.post("disable").expect(200);
        restaurant.publish();
        String since = "'since':'" + clock.instant().plusSeconds(30) + "'";
        clock.advance(ofMinutes(1));
        String wanted = restaurant.publish();
        admin.post("events", restaurant.event("order.ready", "{}")).expect(202);
        String until = "'until':'" + clock.instant().plusSeconds(30) + "'";
        clock.advance(ofMinutes(1));
        restaurant.publish();
        hook.post("enable").expect(200);

        assertThat(hook.post("replay", "'dry_run':true").number("count")).isEqualTo(4);
        assertThat(hook.post("replay", since, until, "'dry_run':true").number("count"))
                .isEqualTo(2);
        assertThat(hook.post("replay", since, until, "'event':'order.created'")
                        .expect(202)
                        .number("count"))
                .isEqualTo(1);

        hook.awaitStatus(wanted, "delivered");
        assertThat(receiver.deliveryIds()).containsExactly(wanted);
        hook.awaitCount("exhausted", 3);
    }

    @Test
    void aLongReplayGoesOldestFirstAndYieldsToLiveDeliveries() {
        Hook hook = restaurant.subscribe(receiver.hold(), "'max_concurrency':1");
        hook.post("disable").expect(200);
        var backlog = new ArrayList<>(restaurant.publishMany(1000));
        backlog.addAll(restaurant.publishMany(200));
        hook.post("enable").expect(200);

        assertThat(hook.post("replay").expect(202).number("count")).isEqualTo(1200);
        receiver.await(1);
        String live = restaurant.publish();
        receiver.release();

        receiver.await(1201);
        assertThat(receiver.deliveryIds().indexOf(live)).isLessThan(100);
        assertThat(receiver.deliveryIds()).filteredOn(id -> !id.equals(live)).isEqualTo(backlog);
    }

    @Test
    void onNoneAReplaySkipsWhatMayHaveArrived() {
        Hook hook = restaurant.subscribe(receiver.answer(500, 200), NONE, "'disable_after':1");
        String sent = restaurant.publish();
        hook.await("enabled", false);
        String neverSent = restaurant.publish();

        hook.post("enable", "'replay':true").expect(200);
        hook.awaitStatus(neverSent, "delivered");

        assertThat(hook.post("replay").number("count")).isZero();
        assertThat(receiver.deliveryIds()).containsExactly(sent, neverSent);
        hook.resend(sent).expect(202);
        hook.awaitStatus(sent, "delivered");
    }
}
