package com.veni.webhooks.egress;

import static com.veni.webhooks.egress.Rig.SHORT;
import static com.veni.webhooks.egress.Rig.assertUnsent;
import static com.veni.webhooks.egress.Rig.await;
import static org.assertj.core.api.Assertions.assertThat;

import com.veni.webhooks.core.AttemptError;
import com.veni.webhooks.core.Exchange;
import com.veni.webhooks.testing.net.ConnectProxy;
import com.veni.webhooks.testing.net.DeadPort;
import com.veni.webhooks.testing.net.RawReceiver;
import com.veni.webhooks.testing.net.Received;
import io.vertx.core.Future;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ProxyTest {
    @AutoClose
    private final Rig rig = new Rig();

    private final ConnectProxy proxy = rig.own(new ConnectProxy());
    private final RawReceiver receiver = rig.receiver(false);

    @BeforeEach
    void useTheProxy() {
        rig.use(rig.settings(proxy.url()));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void tunnelsToTheCheckedAddress(boolean https) {
        RawReceiver behind = rig.receiver(https);

        rig.to(behind).deliver();
        rig.to(behind).deliver();

        assertThat(proxy.requests()).extracting(Received::target).containsExactly("127.0.0.1:" + behind.port());
        assertThat(behind.requests())
                .extracting(request -> request.header("Host"))
                .containsOnly("hook.test:" + behind.port());
    }

    @Test
    void theProxyIsExemptFromTheGuardAndItsPasswordStopsThere() {
        RawReceiver behind = rig.own(RawReceiver.http("127.0.0.2", 0));
        rig.dns.answer("far.test", 60, "127.0.0.2").answer("proxy.test", 60, "127.0.0.1");
        String url = "http://user:p%40ss@proxy.test:" + proxy.port();
        rig.use(new EgressSettings(List.of("127.0.0.2/32"), true, List.of(rig.dns.address()), null, url));

        rig.to(behind.url("far.test", "/")).deliver();
        assertUnsent(rig.to(receiver).send(), AttemptError.BLOCKED_ADDRESS, "loopback");

        assertThat(proxy.requests())
                .extracting(request -> request.header("Proxy-Authorization"))
                .containsExactly("Basic dXNlcjpwQHNz");
        assertThat(behind.requests().get(0).header("Proxy-Authorization")).isNull();
    }

    @Test
    void aDeadAddressBehindTheProxyIsTheReceiversFault() {
        rig.own(new DeadPort("127.0.0.2", receiver.port()));
        rig.dns.answer("dead.test", 60, "127.0.0.2").answer("hook.test", 60, "127.0.0.2", "127.0.0.1");

        assertUnsent(
                rig.to(receiver.url("dead.test", "/")).send(),
                AttemptError.CONNECTION_FAILED,
                "dead.test:" + receiver.port());
        rig.to(receiver).deliver();
    }

    @Test
    void aProxyThatFailsIsOurFaultAndIsNotBypassed() {
        proxy.on((request, wire) -> wire.reply(407));
        assertUnsent(rig.to(receiver).send(), AttemptError.PROXY_UNAVAILABLE, "HTTP 407");
        proxy.on((request, wire) -> wire.close());
        assertUnsent(rig.to(receiver).send(), AttemptError.PROXY_UNAVAILABLE, null);
        proxy.on((request, wire) -> wire.hang());
        assertUnsent(rig.to(receiver).within(SHORT).send(), AttemptError.PROXY_UNAVAILABLE, "0.3 s");
        rig.use(rig.settings("http://127.0.0.1:" + rig.own(new DeadPort()).port()));
        assertUnsent(rig.to(receiver).send(), AttemptError.PROXY_UNAVAILABLE, null);
        rig.use(rig.settings("http://missing.test:" + proxy.port()));
        assertUnsent(rig.to(receiver).send(), AttemptError.PROXY_UNAVAILABLE, "DNS");

        assertThat(receiver.connections()).isZero();
    }

    @Test
    void silenceIsTheReceiversWhileTheProxyServesOthers() {
        int silentPort = rig.own(new DeadPort()).port();
        proxy.on((request, wire) -> {
            if (request.target().endsWith(":" + silentPort)) {
                wire.hang();
            } else {
                ConnectProxy.tunnel(request, wire);
            }
        });
        rig.to(receiver).deliver();

        Future<Exchange> silent = rig.to("http://hook.test:" + silentPort)
                .within(Duration.ofSeconds(1))
                .start();
        rig.to(receiver).atMostOnce().deliver();

        assertUnsent(await(silent), AttemptError.TIMEOUT, "1 s");
    }
}
