package com.veni.webhooks.egress;

import static com.veni.webhooks.egress.Rig.assertUnsent;
import static com.veni.webhooks.egress.Rig.await;
import static com.veni.webhooks.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.veni.webhooks.core.AttemptError;
import com.veni.webhooks.core.Exchange;
import com.veni.webhooks.testing.net.RawReceiver;
import com.veni.webhooks.testing.net.Received;
import io.vertx.core.Future;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@ParameterizedClass(name = "https={0}")
@ValueSource(booleans = {false, true})
class ConnectionsTest {
    @AutoClose
    private final Rig rig = new Rig();

    private final RawReceiver receiver;
    private final boolean https;

    ConnectionsTest(boolean https) {
        this.https = https;
        receiver = rig.receiver(https);
    }

    @Test
    void keepsAConnectionUntilItHasLongBeenIdle() {
        receiver.on((request, wire) ->
                wire.reply(request.turn() == 1 ? 204 : 200, request.turn() == 1 ? "" : "x".repeat(5000)));
        for (int i = 0; i < 3; i++) {
            rig.to(receiver).deliver();
        }
        assertThat(receiver.connections()).isEqualTo(1);

        rig.clock.advance(Duration.ofSeconds(30));

        eventually(() -> assertThat(receiver.openConnections()).isZero());
    }

    @ParameterizedTest
    @ValueSource(strings = {"close", "reset", "408"})
    void sendsAgainAtOnceWhenAKeptConnectionIsStale(String how) {
        receiver.on((request, wire) -> {
            switch (request.turn() == 1 ? "answer" : how) {
                case "close" -> wire.close();
                case "reset" -> wire.reset();
                case "408" -> wire.reply(408, "", "Connection: close");
                default -> wire.reply(204);
            }
        });

        rig.to(receiver).deliver();
        rig.to(receiver).deliver();

        assertThat(receiver.requests()).extracting(Received::connection).containsExactly(1, 1, 2);
    }

    @Test
    void remembersThatARequestLeftOnTheStaleConnection() {
        rig.to(receiver).deliver();
        receiver.on((request, wire) -> receiver.close());

        Exchange exchange = rig.to(receiver).send();

        assertThat(exchange.ok()).isFalse();
        assertThat(exchange.mayHaveLeft()).isTrue();
    }

    @Test
    void atMostOnceNeverMeetsAStaleConnection() {
        rig.to(receiver).deliver();

        rig.to(receiver).atMostOnce().deliver();
        receiver.on((request, wire) -> wire.close());
        Exchange dropped = rig.to(receiver).atMostOnce().send();

        assertThat(dropped).isEqualTo(new Exchange(null, AttemptError.CONNECTION_CLOSED, null, null, true));
        assertThat(receiver.requests()).extracting(Received::connection).containsExactly(1, 2, 3);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "HTTP/1.1 204 No Content\r\n\r\nHTTP/1.1 200 OK\r\nContent-Length: 0\r\n\r\n",
                "HTTP/1.1 204 No Content\r\n\r\nHTTP/1.1 200",
                "HTTP/1.1 204 No Content\r\nContent-Length: 2\r\n\r\n",
                "HTTP/1.1 204 No Content\r\nConnection: close\r\n\r\n"
            })
    void neverTakesLeftoversForTheNextAnswer(String first) {
        receiver.on((request, wire) -> wire.write(first));
        rig.to(receiver).deliver();
        receiver.on((request, wire) -> wire.reply(500));

        assertThat(rig.to(receiver).send().statusCode()).isEqualTo(500);
        assertThat(receiver.requests()).extracting(Received::connection).containsExactly(1, 2);
    }

    @Test
    void requestsThatHangHoldUpNoOtherAndEndAsOursAtShutdown() {
        int count = https ? 20 : 300;
        receiver.on((request, wire) -> {
            if (request.target().equals("/hang")) {
                wire.hang();
            } else {
                wire.reply(204);
            }
        });
        List<Future<Exchange>> hanging = Stream.generate(() -> rig.to(receiver.url("hook.test", "/hang"))
                        .within(Duration.ofHours(1))
                        .start())
                .limit(count)
                .toList();
        eventually(() -> assertThat(receiver.requests()).hasSize(count));

        rig.to(receiver).deliver();
        assertThat(hanging).noneMatch(Future::isComplete);

        await(rig.egress.close());
        assertThat(hanging)
                .extracting(Rig::await)
                .containsOnly(new Exchange(null, AttemptError.INTERRUPTED, null, null, true));
        assertUnsent(rig.to(receiver).send(), AttemptError.INTERRUPTED, null);
        eventually(() -> assertThat(receiver.openConnections()).isZero());
    }
}
