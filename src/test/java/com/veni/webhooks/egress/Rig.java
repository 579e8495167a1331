package com.veni.webhooks.egress;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.veni.webhooks.core.AttemptError;
import com.veni.webhooks.core.Credentials;
import com.veni.webhooks.core.Exchange;
import com.veni.webhooks.core.Header;
import com.veni.webhooks.core.ReceiverUrl;
import com.veni.webhooks.testing.Eventually;
import com.veni.webhooks.testing.SteppedClock;
import com.veni.webhooks.testing.net.DnsServer;
import com.veni.webhooks.testing.net.RawReceiver;
import com.veni.webhooks.testing.net.TestCertificate;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** An {@link Egress} that may reach IPv4 loopback, with its own DNS server, authority and clock. */
final class Rig implements AutoCloseable {
    static final Vertx VERTX = Vertx.vertx();
    static final TestCertificate ROOT = TestCertificate.authority("Test Root");
    static final Path ROOT_FILE = writeRoot();
    static final String BODY = "{\"name\":\"İğş😀\"}";
    /** For tests in which time must run out, and in which it does not matter how far the request got. */
    static final Duration SHORT = Duration.ofMillis(300);

    private final Deque<AutoCloseable> opened = new ArrayDeque<>();

    final Context context = VERTX.getOrCreateContext();
    final SteppedClock clock = new SteppedClock();
    final DnsServer dns = own(new DnsServer()).answer("hook.test", 60, "127.0.0.1");
    Egress egress;

    Rig() {
        use(settings(null));
    }

    EgressSettings settings(String proxy) {
        return new EgressSettings(List.of("127.0.0.0/8"), true, List.of(dns.address()), ROOT_FILE, proxy);
    }

    void use(EgressSettings settings) {
        use(new Egress(VERTX, context, settings, clock));
    }

    void use(EgressSettings settings, Sockets sockets) {
        use(new Egress(VERTX, context, settings, clock, new DnsLookup(context, settings.dnsServers()), sockets));
    }

    private void use(Egress next) {
        egress = next;
        opened.push(() -> await(next.close()));
    }

    <T extends AutoCloseable> T own(T resource) {
        opened.push(resource);
        return resource;
    }

    RawReceiver receiver(boolean https) {
        return own(https ? RawReceiver.https(ROOT.issue("hook.test", "*.hook.test")) : RawReceiver.http());
    }

    Draft to(String url) {
        return new Draft(url);
    }

    Draft to(RawReceiver receiver) {
        return to(receiver.url("hook.test", "/"));
    }

    @Override
    public void close() throws Exception {
        for (AutoCloseable resource : opened) {
            resource.close();
        }
    }

    static <T> T await(Future<T> future) {
        try {
            return future.await(Eventually.PATIENCE.toSeconds(), TimeUnit.SECONDS);
        } catch (TimeoutException e) {
            throw new AssertionError(e);
        }
    }

    static void assertUnsent(Exchange exchange, AttemptError error, String detail) {
        assertThat(exchange).isEqualTo(Exchange.unsent(error, detail));
    }

    private static Path writeRoot() {
        try {
            Path file = Files.createTempFile("test-root", ".pem");
            file.toFile().deleteOnExit();
            return ROOT.writeTo(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A post with the usual values, of which a test changes those that it is about. */
    final class Draft {
        private final String url;
        private byte[] body = BODY.getBytes(UTF_8);
        private Duration timeout = Duration.ofSeconds(30);
        private boolean atMostOnce;
        private long owner = 1;
        private Credentials credentials = Credentials.NONE;

        private Draft(String url) {
            this.url = url;
        }

        Draft body(byte[] value) {
            body = value;
            return this;
        }

        Draft within(Duration value) {
            timeout = value;
            return this;
        }

        Draft atMostOnce() {
            atMostOnce = true;
            return this;
        }

        Draft owner(long value) {
            owner = value;
            return this;
        }

        Draft with(Credentials value) {
            credentials = value;
            return this;
        }

        Future<Exchange> start() {
            List<Header> headers = List.of(new Header("Content-Type", "application/json"));
            Post post = new Post(ReceiverUrl.parse("url", url), headers, body, timeout, atMostOnce, owner, credentials);
            Promise<Exchange> done = Promise.promise();
            context.runOnContext(now -> {
                Future<Exchange> sent = egress.send(post);
                boolean early = sent.isComplete();
                sent.map(exchange -> {
                            assertThat(early)
                                    .as("complete before send returned")
                                    .isFalse();
                            assertThat(Vertx.currentContext()).isSameAs(context);
                            return exchange;
                        })
                        .onComplete(done);
            });
            return done.future();
        }

        Exchange send() {
            return await(start());
        }

        void deliver() {
            Exchange exchange = send();
            assertThat(exchange.ok()).as(exchange.toString()).isTrue();
        }
    }
}
