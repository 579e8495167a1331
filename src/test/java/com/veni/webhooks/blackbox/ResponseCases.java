package com.veni.webhooks.blackbox;

import static com.veni.webhooks.testing.Eventually.eventually;
import static com.veni.webhooks.testing.Json.quoted;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.veni.webhooks.testing.Hook;
import com.veni.webhooks.testing.Reply;
import com.veni.webhooks.testing.net.DeadPort;
import com.veni.webhooks.testing.net.RawReceiver;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Receivers that answer oddly, or not at all. */
abstract class ResponseCases extends Cases {
    private final RawReceiver server = closeLater(RawReceiver.http());

    @ParameterizedTest
    @ValueSource(ints = {1, 100_000})
    void aBodyThatNeverEndsIsDeliveredOnceAndHungUpOn(int bytesAtATime) {
        server.on((request, wire) -> {
            wire.write("HTTP/1.1 200 OK\r\nContent-Length: 1000000000\r\n\r\n");
            wire.drip("x".repeat(bytesAtATime), 20);
        });
        Hook hook = subscribe("'timeout_seconds':2");

        Reply delivery = hook.awaitStatus(restaurant.publish(), "delivered", 1);

        assertThat(delivery.body().length()).isLessThan(10_000);
        eventually(() -> assertThat(server.openConnections()).isZero());
        assertThat(server.requests()).hasSize(1);
    }

    @Test
    void anyBytesInAResponseAreRecordedWithoutARepeat() throws IOException {
        var zipped = new ByteArrayOutputStream();
        try (var gzip = new GZIPOutputStream(zipped)) {
            gzip.write("tamam".getBytes(UTF_8));
        }
        List<RawReceiver.Behaviour> oddities = List.of(
                (request, wire) -> wire.reply(200, zipped.toByteArray(), "Content-Encoding: gzip"),
                (request, wire) -> wire.reply(
                        200, "alındı".getBytes("ISO-8859-9"), "Content-Type: text/plain; charset=ISO-8859-9"),
                (request, wire) -> wire.reply(200, "a\0b"),
                (request, wire) -> wire.reply(200, "", "Set-Cookie: " + "x".repeat(16 * 1024)),
                (request, wire) -> wire.write("HTTP/1.1 103 Early Hints\r\n\r\nHTTP/1.1 204 No Content\r\n\r\n"));
        Hook hook = subscribe();

        for (RawReceiver.Behaviour oddity : oddities) {
            server.on(oddity);
            hook.awaitStatus(restaurant.publish(), "delivered", 1);
        }

        assertThat(server.requests()).hasSameSizeAs(oddities);
    }

    @Test
    void aConnectionClosedJustAsItIsReusedCostsNoAttemptAndNoneIsNeverRepeated() {
        server.on((request, wire) -> {
            if (request.turn() == 1) {
                wire.reply(204);
            } else {
                wire.close();
            }
        });
        Hook hook = subscribe(STANDARD);
        hook.awaitStatus(restaurant.publish(), "delivered", 1);
        hook.awaitStatus(restaurant.publish(), "delivered", 1);
        hook.patch(NONE).expect(200);

        String id = restaurant.publish();

        hook.awaitStatus(id, "delivered", 1);
        assertThat(server.requests())
                .extracting(request -> request.header("X-Veni-Delivery"))
                .containsOnlyOnce(id);
    }

    @Test
    void onNoneAReplayTakesWhatNeverLeft() {
        Hook hook = restaurant.subscribe(
                "http://localhost:" + closeLater(new DeadPort()).port(), NONE);
        String id = restaurant.publish();
        assertThat(hook.awaitStatus(id, "exhausted").text("attempts/0/error")).isEqualTo("connection_failed");

        hook.patch("'url':" + quoted(receiver.url())).expect(200);

        assertThat(hook.post("replay").number("count")).isEqualTo(1);
        hook.awaitStatus(id, "delivered");
    }

    private Hook subscribe(String... fields) {
        return restaurant.subscribe(server.url("localhost", "/"), fields);
    }
}
