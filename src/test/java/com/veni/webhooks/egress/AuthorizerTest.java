package com.veni.webhooks.egress;

import static com.veni.webhooks.egress.Rig.ROOT;
import static com.veni.webhooks.egress.Rig.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.veni.webhooks.testing.net.DeadPort;
import com.veni.webhooks.testing.net.RawReceiver;
import com.veni.webhooks.testing.net.Received;
import io.vertx.core.Future;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AuthorizerTest {
    private static final String ALLOW = "{\"allow\":true}";

    @AutoClose
    private final Rig rig = new Rig();

    private final RawReceiver server = rig.receiver(false).on((request, wire) -> wire.reply(200, ALLOW));
    private final Authorizer authorizer = authorizerAt(server.url("127.0.0.1", "/check?key=1"));

    @Test
    void asksOnceAndRemembersBothAnswersForAWhile() {
        await(Future.all(Stream.generate(() -> ask(authorizer)).limit(5).toList()));
        server.on((request, wire) -> wire.reply(200, "{\"allow\": false, \"why\": \"unpaid\"}"));

        assertThat(await(ask(authorizer))).isTrue();
        assertThat(await(authorizer.allows("s\"2", "platform", null, "order.ready")))
                .isFalse();
        rig.clock.advance(Duration.ofSeconds(30));
        assertThat(await(ask(authorizer))).isFalse();
        assertThat(await(ask(authorizer))).isFalse();

        assertThat(server.requests()).hasSize(3).extracting(Received::target).containsOnly("/check?key=1");
        assertThat(server.requests())
                .extracting(Received::text)
                .containsOnly(
                        "{\"subscription_id\":\"s1\",\"owner_type\":\"restaurant\",\"owner_id\":\"42\",\"event\":\"order.created\"}",
                        "{\"subscription_id\":\"s\\\"2\",\"owner_type\":\"platform\",\"owner_id\":null,\"event\":\"order.ready\"}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            500 | {"allow":true}
            201 | {"allow":true}
            403 | {"allow":false}
            200 | {"allow":"true"}
            200 | {"allow":true} and more
            200 | {}
            200 | ''
            """)
    void anyOtherReplyIsNoAnswerAndIsNotRemembered(int status, String body) {
        server.on((request, wire) -> wire.reply(status, body));
        assertThatThrownBy(() -> await(ask(authorizer))).hasMessageMatching("HTTP \\d+|no true or false in allow");

        server.on((request, wire) -> wire.reply(200, ALLOW));
        assertThat(await(ask(authorizer))).isTrue();
    }

    @Test
    void anEndlessBodyOrADeadServerIsNoAnswer() {
        server.on((request, wire) -> {
            wire.write("HTTP/1.1 200 OK\r\n\r\n" + ALLOW);
            wire.drip(" ".repeat(10_000), 0);
        });

        assertThatThrownBy(() -> await(ask(authorizer))).hasMessage("no true or false in allow");
        assertThatThrownBy(() -> await(ask(authorizerAt(
                        "http://127.0.0.1:" + rig.own(new DeadPort()).port()))))
                .hasMessage("connection_failed");
    }

    @Test
    void speaksTlsToANameOrAnAddress() {
        RawReceiver secure = rig.own(RawReceiver.https(ROOT.issue("hook.test", "127.0.0.1")))
                .on((request, wire) -> wire.reply(200, ALLOW));

        assertThat(await(ask(authorizerAt(secure.url("127.0.0.1", "/"))))).isTrue();
        assertThat(await(ask(authorizerAt(secure.url("user:p%40ss@hook.test", "/")))))
                .isTrue();
        assertThat(secure.requests().get(1).header("Authorization")).isEqualTo("Basic dXNlcjpwQHNz");
    }

    /** No range is exempt and plain HTTP is off, neither of which binds the operator's own address. */
    private Authorizer authorizerAt(String url) {
        EgressSettings settings = new EgressSettings(List.of(), false, List.of(rig.dns.address()), Rig.ROOT_FILE, null);
        Authorizer made =
                new Authorizer(Rig.VERTX, rig.context, settings, URI.create(url), Duration.ofSeconds(30), rig.clock);
        rig.own(() -> await(made.close()));
        return made;
    }

    private static Future<Boolean> ask(Authorizer authorizer) {
        return authorizer.allows("s1", "restaurant", "42", "order.created");
    }
}
