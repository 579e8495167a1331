package com.veni.webhooks.egress;

import static com.veni.webhooks.egress.Rig.SHORT;
import static com.veni.webhooks.testing.Eventually.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.veni.webhooks.core.AttemptError;
import com.veni.webhooks.core.Exchange;
import com.veni.webhooks.testing.net.RawReceiver;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

@ParameterizedClass(name = "https={0}")
@ValueSource(booleans = {false, true})
class ResponsesTest {
    @AutoClose
    private final Rig rig = new Rig();

    private final RawReceiver receiver;

    ResponsesTest(boolean https) {
        receiver = rig.receiver(https);
    }

    @Test
    void sendsExactlyTheRequest() {
        Exchange exchange = rig.to(receiver.url("hook.test", "/a/../b?sp=%2Fa%2Fb&sig=x%2By"))
                .send();

        assertThat(exchange).isEqualTo(new Exchange(204, null, null, null, true));
        assertThat(receiver.requests()).singleElement().satisfies(request -> {
            assertThat(request.method()).isEqualTo("POST");
            assertThat(request.target()).isEqualTo("/a/../b?sp=%2Fa%2Fb&sig=x%2By");
            assertThat(request.headerLines())
                    .containsExactly(
                            "Host: hook.test:" + receiver.port(),
                            "Content-Type: application/json",
                            "Content-Length: 21");
            assertThat(request.text()).isEqualTo(Rig.BODY);
        });
    }

    @Test
    void sendsAMebibyte() {
        byte[] body = "0123456789abcdef".repeat(65_536).getBytes(UTF_8);

        rig.to(receiver).body(body).deliver();

        assertThat(Arrays.mismatch(receiver.requests().get(0).body(), body)).isEqualTo(-1);
    }

    @Test
    void reportsAnErrorStatusWithItsBody() {
        receiver.on((request, wire) -> wire.reply(503, "mutfak kapalı"));

        assertThat(rig.to(receiver).send())
                .isEqualTo(new Exchange(503, AttemptError.HTTP_STATUS, "503", "mutfak kapalı", true));
    }

    @Test
    void showsARedirectAndDoesNotFollowIt() {
        String location = receiver.url("hook.test", "/login");
        receiver.on(
                (request, wire) -> wire.reply(request.target().equals("/") ? 302 : 200, "", "Location: " + location));

        assertThat(rig.to(receiver).send()).isEqualTo(new Exchange(302, AttemptError.REDIRECT, location, null, true));
        assertThat(receiver.requests()).hasSize(1);
    }

    @Test
    void leavesABodyThatDripsForEver() {
        receiver.on((request, wire) -> {
            wire.write("HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n");
            wire.drip("1\r\nx\r\n", 20);
        });

        rig.to(receiver).within(Duration.ofHours(1)).deliver();

        eventually(() -> assertThat(receiver.openConnections()).isZero());
        assertThat(receiver.requests()).hasSize(1);
    }

    @Test
    void leavesAHugeBody() {
        AtomicInteger megabytes = new AtomicInteger();
        receiver.on((request, wire) -> {
            wire.write("HTTP/1.1 200 OK\r\nContent-Length: 100000000\r\n\r\nx");
            for (; megabytes.get() < 100; megabytes.incrementAndGet()) {
                wire.write("x".repeat(1_000_000));
            }
        });

        Exchange exchange = rig.to(receiver).send();

        assertThat(exchange.ok()).isTrue();
        assertThat(exchange.excerpt()).matches("x{1,1024}");
        eventually(() -> assertThat(receiver.openConnections()).isZero());
        assertThat(megabytes).hasValueLessThan(100);
    }

    @Test
    void makesTextOfAnyBody() throws IOException {
        ByteArrayOutputStream zipped = new ByteArrayOutputStream();
        try (GZIPOutputStream out = new GZIPOutputStream(zipped)) {
            out.write("z".repeat(5_000_000).getBytes(UTF_8));
        }
        byte[] turkish = "İğş".getBytes(Charset.forName("ISO-8859-9"));

        assertThat(excerptOf(zipped.toByteArray(), "Content-Encoding: gzip")).isEqualTo("z".repeat(1024));
        assertThat(excerptOf("plain".getBytes(UTF_8), "Content-Encoding: gzip")).isEqualTo("plain");
        assertThat(excerptOf(turkish, "Content-Type: text/plain; charset=ISO-8859-9"))
                .isEqualTo("İğş");
        assertThat(excerptOf(turkish, "Content-Type: text/plain; charset=\"iso-8859-9\""))
                .isEqualTo("İğş");
        assertThat(excerptOf("ok".getBytes(UTF_8), "Content-Type: text/plain; charset=no such"))
                .isEqualTo("ok");
        assertThat(excerptOf(new byte[] {'a', 0, 'b'}, "X-Big: " + "h".repeat(16_384)))
                .isEqualTo("a\uFFFDb");
        assertThat(receiver.requests()).hasSize(6);
    }

    @Test
    void takesAny2xxHoweverOdd() {
        List<String> answers = List.of(
                "HTTP/1.1 100 Continue\r\n\r\nHTTP/1.1 103 Early Hints\r\nLink: </a>\r\n\r\nHTTP/1.1 204 No Content\r\n\r\n",
                "HTTP/1.0 200 OK\r\n\r\nuntil the connection closes",
                "HTTP/1.1 299\nContent-Length: 0\n\n",
                "HTTP/1.1 200 OK\r\nContent-Length: 50\r\n\r\ncut short",
                "HTTP/1.1 200 OK\r\nContent-Length: 1\r\nContent-Length: 2\r\n\r\nxx",
                "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\nnot a chunk\r\n",
                "HTTP/1.1 200 OK\r\nnot a header\r\n\r\n",
                "HTTP/1.1 200 OK\r\nX-Huge: " + "h".repeat(100_000) + "\r\n\r\n");
        for (String answer : answers) {
            receiver.on((request, wire) -> {
                wire.write(answer);
                wire.close();
            });
            rig.to(receiver).deliver();
        }
        assertThat(receiver.requests()).hasSameSizeAs(answers);
    }

    @Test
    void reportsAnAnswerThatIsNotHttp() {
        receiver.on((request, wire) -> wire.write("220 mail ready\r\n"));

        assertThat(rig.to(receiver).send())
                .isEqualTo(new Exchange(null, AttemptError.INVALID_RESPONSE, null, null, true));
    }

    @Test
    void doesNotRepeatAfterANewConnectionIsDropped() {
        receiver.on((request, wire) -> wire.reset());

        assertThat(rig.to(receiver).send())
                .isEqualTo(new Exchange(null, AttemptError.CONNECTION_CLOSED, null, null, true));
        assertThat(receiver.requests()).hasSize(1);
    }

    @Test
    void timesOutOnHeadersThatDrip() {
        rig.to(receiver).deliver();
        receiver.on((request, wire) -> {
            wire.write("HTTP/1.1 200 OK\r\n");
            wire.drip("X-More: 1\r\n", 20);
        });

        assertThat(rig.to(receiver).within(SHORT).send())
                .isEqualTo(new Exchange(null, AttemptError.TIMEOUT, "0.3 s", null, true));
        eventually(() -> assertThat(receiver.openConnections()).isZero());
    }

    @Test
    void readsAnAnswerThatComesBeforeTheBodyIsWritten() {
        CountDownLatch answered = new CountDownLatch(1);
        receiver.ignoringBodies().on((request, wire) -> {
            wire.reply(413, "too large");
            answered.await();
        });

        Exchange exchange = rig.to(receiver).body(new byte[16 << 20]).send();
        answered.countDown();

        assertThat(exchange.statusCode()).isEqualTo(413);
    }

    private String excerptOf(byte[] body, String header) {
        receiver.on((request, wire) -> wire.reply(200, body, header));
        Exchange exchange = rig.to(receiver).send();
        assertThat(exchange.ok()).isTrue();
        return exchange.excerpt();
    }
}
