package com.veni.webhooks.egress;

import static com.veni.webhooks.egress.Rig.SHORT;
import static com.veni.webhooks.egress.Rig.assertUnsent;
import static com.veni.webhooks.egress.Rig.await;
import static org.assertj.core.api.Assertions.assertThat;

import com.veni.webhooks.core.AttemptError;
import com.veni.webhooks.core.Credentials;
import com.veni.webhooks.core.Credentials.OAuth2;
import com.veni.webhooks.core.Exchange;
import com.veni.webhooks.testing.net.DnsServer;
import com.veni.webhooks.testing.net.RawReceiver;
import com.veni.webhooks.testing.net.Received;
import io.vertx.core.Future;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OAuth2Test {
    @AutoClose
    private final Rig rig = new Rig();

    private final AtomicInteger issued = new AtomicInteger();
    private final RawReceiver receiver = rig.receiver(false);
    private final RawReceiver login = rig.receiver(true)
            .on((request, wire) ->
                    wire.reply(200, "{\"access_token\":\"t" + issued.incrementAndGet() + "\",\"expires_in\":\"600\"}"));
    private final Credentials credentials = new Credentials(
            List.of(), new OAuth2(login.url("hook.test", "/token"), "pos 1", "s:ş", "orders write"), null);

    @Test
    void fetchesOneTokenForManyRequestsAndRenewsItBeforeItExpires() {
        await(Future.all(Stream.generate(() -> post().start()).limit(5).toList()));
        rig.clock.advance(Duration.ofSeconds(569));
        post().deliver();
        rig.clock.advance(Duration.ofSeconds(1));
        post().deliver();

        assertThat(tokensSeen()).containsExactly("t1", "t1", "t1", "t1", "t1", "t1", "t2");
        Received asked = login.requests().get(0);
        assertThat(asked.text()).isEqualTo("grant_type=client_credentials&scope=orders+write");
        assertThat(asked.header("Authorization")).isEqualTo(Request.basicAuthorization("pos+1", "s%3A%C5%9F"));
    }

    @Test
    void ownersShareNoToken() {
        post().owner(1).deliver();
        post().owner(2).deliver();
        post().owner(1).deliver();

        assertThat(tokensSeen()).containsExactly("t1", "t2", "t1");
    }

    @Test
    void repeatsOnceWithANewTokenAfterA401() {
        receiver.on(
                (request, wire) -> wire.reply(request.header("Authorization").equals("Bearer t2") ? 204 : 401));
        post().deliver();
        receiver.on((request, wire) -> wire.reply(401));

        assertThat(post().send().statusCode()).isEqualTo(401);
        assertThat(tokensSeen()).containsExactly("t1", "t2", "t2", "t3");
    }

    @Test
    void atMostOnceIsNotRepeatedButTheNextGetsANewToken() {
        receiver.on(
                (request, wire) -> wire.reply(request.header("Authorization").equals("Bearer t1") ? 401 : 204));

        assertThat(post().atMostOnce().send().statusCode()).isEqualTo(401);
        post().atMostOnce().deliver();

        assertThat(tokensSeen()).containsExactly("t1", "t2");
    }

    @Test
    void aRequestHasLeftEvenIfItsRepeatGetsNoToken() {
        post().deliver();
        receiver.on((request, wire) -> wire.reply(401));
        login.on((request, wire) -> wire.reply(500));

        assertThat(post().send()).isEqualTo(new Exchange(null, AttemptError.TOKEN_REFUSED, "HTTP 500", null, true));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            401 | {"error":"invalid_client","error_description":"bad secret"} | HTTP 401 invalid_client
            400 | {"error":"The secret s:ş is wrong"} | HTTP 400
            400 | {"error":null} | HTTP 400
            200 | <html> | no access_token
            200 | {"access_token":{}} | no access_token
            200 | {"access_token":"a\\r\\nX-Evil: 1"} | no access_token
            """)
    void sendsNothingWithoutAToken(int status, String body, String detail) {
        login.on((request, wire) -> wire.reply(status, body));

        assertUnsent(post().send(), AttemptError.TOKEN_REFUSED, detail);
        assertThat(receiver.connections()).isZero();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                ",\"expires_in\":null",
                ",\"expires_in\":\"soon\"",
                ",\"expires_in\":1e30",
                ",\"expires_in\":3599.5"
            })
    void keepsATokenWhoseLifeIsOddlyGiven(String life) {
        login.on((request, wire) -> wire.reply(200, "{\"access_token\":\"t\"" + life + "}"));

        post().deliver();
        post().deliver();

        assertThat(login.requests()).hasSize(1);
    }

    @Test
    void waitingForATokenKeepsToTheRequestsOwnDeadline() {
        post().owner(2).deliver();
        login.on((request, wire) -> wire.hang());
        Future<Exchange> patient = post().start();

        assertUnsent(post().within(SHORT).send(), AttemptError.TOKEN_REFUSED, "timeout: 0.3 s");
        assertThat(patient.isComplete()).isFalse();
    }

    @Test
    void ourFaultsStayOursWhenFetchingAToken() {
        rig.dns.mode(DnsServer.Mode.SILENT);
        Future<Exchange> patient = post().start();

        assertUnsent(post().within(SHORT).send(), AttemptError.DNS_UNAVAILABLE, "hook.test");
        await(rig.egress.close());
        assertUnsent(await(patient), AttemptError.INTERRUPTED, null);
    }

    private Rig.Draft post() {
        return rig.to(receiver).with(credentials);
    }

    private List<String> tokensSeen() {
        return receiver.requests().stream()
                .map(request -> request.header("Authorization").replace("Bearer ", ""))
                .toList();
    }
}
