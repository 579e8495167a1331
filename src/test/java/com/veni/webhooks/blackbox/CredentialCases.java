package com.veni.webhooks.blackbox;

import static com.veni.webhooks.testing.Json.json;
import static com.veni.webhooks.testing.Json.quoted;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofHours;
import static org.assertj.core.api.Assertions.assertThat;

import com.veni.webhooks.testing.Hook;
import com.veni.webhooks.testing.Owner;
import com.veni.webhooks.testing.Received;
import com.veni.webhooks.testing.Receiver;
import com.veni.webhooks.testing.Receiver.Answer;
import com.veni.webhooks.testing.Reply;
import com.veni.webhooks.testing.net.RawReceiver;
import com.veni.webhooks.testing.net.TestCertificate;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The {@code headers}, {@code oauth2} and {@code client_certificate} options. */
abstract class CredentialCases extends Cases {
    private static final String HEADERS = "'headers':{'Authorization':'Bearer pos-token','X-Branch':'Kadikoy 2'}";

    private final AtomicInteger issued = new AtomicInteger();
    private final Receiver tokens = newReceiver()
            .answer(request -> Answer.of(
                    200,
                    json(
                            "{'access_token':'token-%s','token_type':'Bearer','expires_in':3600}",
                            issued.incrementAndGet())));

    @Test
    void headersAreSentButNeverShownAndGoOnlyToTheirOwnSubscription() {
        Reply created = restaurant.trySubscribe(receiver.url(), HEADERS).expect(201);
        Owner neighbour = admin.newRestaurant();
        neighbour.subscribe(receiver);

        Received request = receiver.await(restaurant.publish());

        assertThat(request.header("Authorization")).isEqualTo("Bearer pos-token");
        assertThat(request.header("X-Branch")).isEqualTo("Kadikoy 2");
        assertThat(receiver.await(neighbour.publish()).header("Authorization")).isNull();
        assertThat(created.body()
                        + admin.all(restaurant.path() + "/webhooks")
                        + admin.all(restaurant.path() + "/audit"))
                .doesNotContain("pos-token", "Kadikoy");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "'x-veni-signature':'v1,0'", "'Content-Type':'text/plain'", "'Content-Length':'0'",
                        "'Host':'other.test'",
                "'User-Agent':'x'", "'Transfer-Encoding':'chunked'", "'webhook-signature':'x'", "'A B':'x'",
                "'A':'x\\r\\nB: y'", "'A':null"
            })
    void aHeaderCannotReplaceOursOrBreakTheRequest(String header) {
        restaurant.trySubscribe(receiver.url(), "'headers':{" + header + "}").expectProblem(422, "headers");
    }

    @Test
    void credentialsFollowANewPathButMustBeGivenAgainForANewOrigin() {
        RawReceiver elsewhere = closeLater(RawReceiver.http());
        String moved = "'url':" + quoted(elsewhere.url("localhost", "/"));
        Hook hook = restaurant.subscribe(receiver, HEADERS);
        hook.patch("'url':" + quoted(receiver.url() + "/v2")).expect(200);
        assertThat(receiver.await(restaurant.publish()).header("Authorization")).isEqualTo("Bearer pos-token");

        hook.patch(moved).expectProblem(422, "headers");
        admin.newRestaurant().subscribe(receiver, oauth2()).patch(moved).expectProblem(422, "oauth2");
        admin.newRestaurant()
                .subscribe(
                        "https://localhost:" + elsewhere.port(), clientCertificate(TestCertificate.selfSigned("pos")))
                .patch("'url':'https://other.test/'")
                .expectProblem(422, "client_certificate");

        hook.patch(moved, "'headers':null").expect(200);
        hook.awaitStatus(restaurant.publish(), "delivered");
        assertThat(elsewhere.requests().get(0).header("Authorization")).isNull();
    }

    @Test
    void aTokenIsFetchedOnceAndAgainWhenItExpires() {
        startStepped();
        Hook hook = restaurant.subscribe(receiver, oauth2());
        restaurant.publishMany(10);

        assertThat(receiver.await(10))
                .extracting(request -> request.header("Authorization"))
                .containsOnly("Bearer token-1");
        Received asked = tokens.requests().get(0);
        assertThat(asked.body()).contains("grant_type=client_credentials", "scope=orders");
        assertThat(asked.header("Authorization"))
                .isEqualTo("Basic " + Base64.getEncoder().encodeToString("pos:client-secret".getBytes(UTF_8)));
        assertThat(hook.get().body()).doesNotContain("client-secret");

        clock.advance(ofHours(1));
        assertThat(nextAuthorization(restaurant)).isEqualTo("Bearer token-2");
    }

    @Test
    void aTokenThatTheReceiverRefusesIsReplaced() {
        receiver.answer(request -> Answer.of(request.header("Authorization").equals("Bearer token-1") ? 401 : 200));
        Hook hook = restaurant.subscribe(receiver, oauth2());

        hook.awaitStatus(restaurant.publish(), "delivered");

        assertThat(nextAuthorization(restaurant)).isEqualTo("Bearer token-2");
    }

    @Test
    void oneOwnersTokenNeverServesAnother() {
        Owner neighbour = admin.newRestaurant();
        restaurant.subscribe(receiver, oauth2());
        neighbour.subscribe(receiver, oauth2());

        assertThat(nextAuthorization(restaurant)).isEqualTo("Bearer token-1");
        assertThat(nextAuthorization(neighbour)).isEqualTo("Bearer token-2");
    }

    @Test
    void aRefusedTokenRequestIsAFailedAttemptWithNothingSent() {
        tokens.answer(request -> Answer.of(401, json("{'error':'invalid_client'}")));
        Hook hook = restaurant.subscribe(receiver, oauth2(), STANDARD);

        assertThat(hook.awaitStatus(restaurant.publish(), "failed").text("attempts/0/error"))
                .isEqualTo("token_refused");

        assertThat(receiver.count()).isZero();
    }

    @Test
    void eachOwnerShowsItsOwnClientCertificateOrNone(@TempDir Path folder) {
        var authority = TestCertificate.authority("Test root");
        RawReceiver server = closeLater(RawReceiver.https(authority.issue("localhost"), authority));
        server.on(
                (request, wire) -> wire.reply(200, wire.tls().getPeerPrincipal().getName()));
        startOwn("--trust-ca=" + authority.writeTo(folder.resolve("ca.pem")));
        String url = server.url("localhost", "/");

        for (String name : List.of("first", "second")) {
            Owner owner = admin.newRestaurant();
            Hook hook = owner.subscribe(url, clientCertificate(authority.issue(name)));
            assertThat(hook.awaitStatus(owner.publish(), "delivered").text("attempts/0/response_excerpt"))
                    .isEqualTo("CN=" + name);
            assertThat(hook.get().body()).doesNotContain("PRIVATE KEY");
        }

        Hook without = restaurant.subscribe(url, STANDARD);
        without.awaitStatus(restaurant.publish(), "failed");
        assertThat(server.requests()).hasSize(2);
        var mismatched =
                new TestCertificate(authority.keys(), authority.issue("third").chain());
        without.patch(clientCertificate(mismatched)).expectProblem(422, "client_certificate");
    }

    private String oauth2() {
        return "'oauth2':{'token_url':'" + tokens.url()
                + "','client_id':'pos','client_secret':'client-secret','scope':'orders'}";
    }

    private static String clientCertificate(TestCertificate client) {
        return json(
                "'client_certificate':{'certificate':%s,'private_key':%s}",
                quoted(client.certificatePem()), quoted(client.privateKeyPem()));
    }

    private String nextAuthorization(Owner owner) {
        return receiver.await(owner.publish()).header("Authorization");
    }
}
