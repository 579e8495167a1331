package com.veni.webhooks.blackbox;

import static com.veni.webhooks.testing.Json.json;
import static com.veni.webhooks.testing.Json.quoted;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;

import com.veni.webhooks.testing.Hook;
import com.veni.webhooks.testing.Json;
import com.veni.webhooks.testing.Owner;
import com.veni.webhooks.testing.Received;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Base64;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a receiver gets: headers, bodies and signatures. */
abstract class WireFormatCases extends Cases {
    static final String AWKWARD_DATA =
            "{\"z\":9007199254740993, \"a\":600.00,\r\n\t\"e\":1e400,\"nul\":\"a\\u0000b\",\"tr\":\"İğş😀\\u015f\\/\"}";

    @Test
    void aDeliveryIsASignedPostOfTheEnvelope() {
        startStepped();
        clock.advance(ofMillis(789));
        Hook hook = restaurant.subscribe(receiver);
        String id = restaurant.publishData(json("{'total':120}"));

        Received request = receiver.await(id);

        Instant second = clock.instant().truncatedTo(ChronoUnit.SECONDS);
        assertThat(request.method()).isEqualTo("POST");
        assertThat(request.body())
                .isEqualTo(json(
                        "{'id':'%s','event':'order.created','occurred_at':'%s','data':{'total':120}}", id, second));
        assertThat(UUID.fromString(id)).hasToString(id);
        assertThat(request.header("Content-Type")).isEqualTo("application/json");
        assertThat(request.header("Content-Length"))
                .isEqualTo("" + request.body().length());
        assertThat(request.header("Transfer-Encoding")).isNull();
        assertThat(request.header("User-Agent")).isEqualTo("Veni-Webhooks/2.0");
        assertThat(request.header("X-Veni-Event")).isEqualTo("order.created");
        assertThat(request.header("X-Veni-Subscription")).isEqualTo(hook.id());
        assertThat(request.header("X-Veni-Timestamp")).isEqualTo("" + second.getEpochSecond());
        assertThat(request.header("X-Veni-Signature")).matches("v1,[0-9a-f]{64}");
        assertThat(request.header("webhook-signature")).isNull();
        assertThat(request.signedWith(hook.secret())).isTrue();
    }

    @Test
    void aRetryHasTheSameBodyAndAFreshSignature() {
        startStepped();
        Hook hook = restaurant.subscribe(receiver.answer(500, 200));
        hook.awaitStatus(restaurant.publish(), "failed");

        clock.advance(ofMinutes(1));

        List<Received> requests = receiver.await(2);
        Received retry = requests.get(1);
        assertThat(retry.body()).isEqualTo(requests.get(0).body());
        assertThat(retry.header("X-Veni-Timestamp"))
                .isEqualTo("" + clock.instant().getEpochSecond());
        assertThat(retry.signatures())
                .doesNotContainAnyElementsOf(requests.get(0).signatures());
        assertThat(retry.signedWith(hook.secret())).isTrue();
    }

    @Test
    void aSecretIsThirtyTwoRandomBytesAndIsShownOnce() {
        Hook hook = restaurant.subscribe(receiver);

        assertThat(hook.secret())
                .startsWith("whsec_")
                .isNotEqualTo(restaurant.subscribe(newReceiver()).secret());
        assertThat(Base64.getDecoder().decode(hook.secret().substring(6))).hasSize(32);
        assertThat(hook.get().body()).doesNotContain("whsec_");
        assertThat(admin.get(restaurant.path() + "/webhooks").body()).doesNotContain("whsec_");
    }

    @ParameterizedTest
    @ValueSource(strings = {AWKWARD_DATA, "{}", "{ \"a\" : [ 1 , -0.0 ] , \"a\" : 2 }"})
    void dataArrivesByteForByteOnEveryRetryAndResend(String data) {
        Hook hook = restaurant.subscribe(receiver.answer(500));
        String id = restaurant.publishData(data);
        hook.awaitStatus(id, "exhausted");
        receiver.answer(200);
        hook.resend(id).expect(202);

        String shown = hook.awaitStatus(id, "delivered").text("body");

        assertThat(shown).endsWith("\"data\":" + data + "}");
        assertThat(receiver.requests()).hasSize(7).allSatisfy(request -> {
            assertThat(request.body()).isEqualTo(shown);
            assertThat(request.signedWith(hook.secret())).isTrue();
        });
    }

    @Test
    void aPartnerDeliveryEventIsFlat() {
        Owner partner = admin.newPartner();
        Hook hook = partner.subscribe(receiver);
        String withRef = partner.publishData(AWKWARD_DATA, "'external_ref':" + quoted("Sİ-\"7\"\\"));
        String withoutRef = partner.publish();

        Received request = receiver.await(withRef);

        assertThat(request.text("occurred_at")).matches("\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\dZ");
        assertThat(request.body())
                .startsWith(json(
                        "{'event_type':'delivery.created','event_id':'%s','occurred_at':'%s','delivery':%s,'external_ref':",
                        withRef, request.text("occurred_at"), AWKWARD_DATA));
        assertThat(Json.parse(request.body()).size()).isEqualTo(5);
        assertThat(request.text("external_ref")).isEqualTo("Sİ-\"7\"\\");
        assertThat(request.event()).isEqualTo("delivery.created");
        assertThat(request.signedWith(hook.secret())).isTrue();
        assertThat(receiver.await(withoutRef).body()).endsWith("\"external_ref\":null}");
    }

    @Test
    void theShapeFollowsTheEventNameWhoeverReceivesIt() {
        startOwn();
        admin.put("event-types/delivery.created", json("{'description':'d','audience':['restaurant']}"));
        admin.put("event-types/order.created", json("{'description':'d','audience':['partner']}"));
        Owner partner = admin.newPartner();
        restaurant.subscribe(receiver);
        partner.subscribe(receiver);

        String flat =
                admin.post("events", restaurant.event("delivery.created", "{}")).text("deliveries/0/id");
        String wrapped =
                admin.post("events", partner.event("order.created", "{}")).text("deliveries/0/id");

        assertThat(receiver.await(flat).text("event_id")).isEqualTo(flat);
        assertThat(receiver.await(wrapped).text("id")).isEqualTo(wrapped);
    }

    @Test
    void theBrandNamesTheHeaders() {
        startOwn("--brand=Acme");
        restaurant.subscribe(receiver);
        String id = restaurant.publish();

        Received request = receiver.await(1).get(0);

        assertThat(request.header("X-Acme-Delivery")).isEqualTo(id);
        assertThat(request.header("User-Agent")).isEqualTo("Acme-Webhooks/2.0");
        assertThat(request.headers().toString() + request.headers().keySet()).doesNotContainIgnoringCase("veni");
    }
}
