package com.veni.webhooks.egress;

import static com.veni.webhooks.egress.Rig.ROOT;
import static com.veni.webhooks.egress.Rig.SHORT;
import static com.veni.webhooks.egress.Rig.assertUnsent;
import static com.veni.webhooks.egress.Rig.await;
import static org.assertj.core.api.Assertions.assertThat;

import com.veni.webhooks.core.AttemptError;
import com.veni.webhooks.core.Exchange;
import com.veni.webhooks.testing.net.DeadPort;
import com.veni.webhooks.testing.net.DnsServer;
import com.veni.webhooks.testing.net.RawReceiver;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.util.NetUtil;
import io.vertx.core.Future;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NamesTest {
    @AutoClose
    private final Rig rig = new Rig();

    private final RawReceiver receiver = rig.receiver(false);

    @ParameterizedTest
    @CsvSource({
        "a_b.hook.test, a_b.hook.test",
        "hook.test., hook.test",
        "Hook.Test, hook.test",
        "ışık.test, xn--k-ekaa7p.test"
    })
    void reachesTheRightHost(String given, String ascii) {
        rig.dns.answer(ascii, 60, "127.0.0.1");

        for (RawReceiver server : List.of(receiver, rig.own(RawReceiver.https(ROOT.issue(ascii))))) {
            rig.to(server.url(given, "/")).deliver();
            assertThat(server.requests().get(0).header("Host")).isEqualTo(ascii + ":" + server.port());
        }
        assertThat(rig.dns.asked()).containsExactly(ascii);
    }

    @Test
    void localhostNeedsNoDns() {
        rig.to(receiver.url("localhost", "/")).deliver();

        assertThat(rig.dns.asked()).isEmpty();
    }

    @Test
    void followsAChangeOnceTheShortestTimeToLiveIsOver() {
        RawReceiver moved = rig.own(RawReceiver.http("127.0.0.2", receiver.port()));
        rig.dns.alias("hook.test", 10, "old.test").answer("old.test", 200, "127.0.0.1");
        rig.to(receiver).deliver();
        rig.dns.alias("hook.test", 10, "new.test").answer("new.test", 200, "127.0.0.2");

        rig.clock.advance(Duration.ofSeconds(9));
        rig.to(receiver).deliver();
        rig.clock.advance(Duration.ofSeconds(1));
        rig.to(receiver).deliver();

        assertThat(receiver.requests()).hasSize(2);
        assertThat(moved.requests()).hasSize(1);
        assertThat(rig.dns.asked()).hasSize(2);
    }

    @Test
    void triesTheNextAddressWhenOneRefuses() {
        rig.own(new DeadPort("127.0.0.2", receiver.port()));
        rig.dns.answer("hook.test", 60, "127.0.0.2", "127.0.0.1");

        rig.to(receiver).atMostOnce().deliver();

        assertThat(receiver.requests()).hasSize(1);
    }

    @Test
    void triesTheNextAddressWhenOneIsSilent() {
        EmbeddedChannel silent = new EmbeddedChannel();
        Sockets real = Sockets.on(rig.context);
        rig.use(
                rig.settings(null),
                to -> to.getAddress().equals(NetUtil.LOCALHOST4) ? real.connect(to) : silent.newPromise());
        rig.dns.answer("hook.test", 60, "127.0.0.2", "127.0.0.1");

        rig.to(receiver).deliver();

        assertThat(silent.isOpen()).isFalse();
    }

    @Test
    void triesTheNextAddressWhenAHandshakeFails() throws IOException {
        RawReceiver secure = rig.receiver(true);
        ServerSocket broken =
                rig.own(new ServerSocket(secure.port(), 1, InetAddress.getByAddress(new byte[] {127, 0, 0, 2})));
        rig.dns.answer("hook.test", 60, "127.0.0.2", "127.0.0.1");

        Future<Exchange> exchange = rig.to(secure).atMostOnce().start();
        broken.accept().close();

        assertThat(await(exchange).ok()).isTrue();
    }

    @Test
    void aRefusedConnectionIsTheReceiversFault() {
        String address = "hook.test:" + rig.own(new DeadPort()).port();

        assertUnsent(rig.to("http://" + address).send(), AttemptError.CONNECTION_FAILED, address);
    }

    @Test
    void aMissingNameIsTheReceiversFaultAndIsNotRemembered() {
        rig.dns.answer("empty.test", 60);
        assertUnsent(rig.to(receiver.url("empty.test", "/")).send(), AttemptError.NAME_NOT_FOUND, "empty.test");
        assertUnsent(rig.to(receiver.url("new.test", "/")).send(), AttemptError.NAME_NOT_FOUND, "new.test");

        rig.dns.answer("new.test", 60, "127.0.0.1");

        rig.to(receiver.url("new.test", "/")).deliver();
    }

    @ParameterizedTest
    @ValueSource(strings = {"SILENT", "SERVFAIL"})
    void dnsThatCannotAnswerIsOurFault(DnsServer.Mode mode) {
        rig.dns.mode(mode);

        assertUnsent(rig.to(receiver).within(SHORT).send(), AttemptError.DNS_UNAVAILABLE, "hook.test");
    }

    @Test
    void oneWorkingServerIsEnough() {
        DnsServer dead = rig.own(new DnsServer()).mode(DnsServer.Mode.SILENT);
        rig.use(new EgressSettings(
                List.of("127.0.0.0/8"), true, List.of(dead.address(), rig.dns.address()), null, null));

        rig.to(receiver).deliver();

        assertUnsent(rig.to(receiver.url("new.test", "/")).send(), AttemptError.NAME_NOT_FOUND, "new.test");
        assertThat(dead.asked()).containsExactly("hook.test");
    }

    @Test
    void droppedIpv6QuestionsDoNotStopDelivery() {
        rig.dns.mode(DnsServer.Mode.IGNORE_IPV6);

        rig.to(receiver).deliver();
    }
}
