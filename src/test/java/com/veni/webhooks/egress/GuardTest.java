package com.veni.webhooks.egress;

import static com.veni.webhooks.egress.Rig.assertUnsent;
import static com.veni.webhooks.egress.Rig.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.veni.webhooks.core.AttemptError;
import com.veni.webhooks.core.Credentials;
import com.veni.webhooks.core.Credentials.OAuth2;
import com.veni.webhooks.core.ReceiverUrl;
import com.veni.webhooks.core.Refusal;
import com.veni.webhooks.testing.net.DnsServer;
import io.netty.channel.ChannelException;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.util.NetUtil;
import java.net.ConnectException;
import java.net.SocketException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** No TCP socket is opened here: a stub notes each address that would be dialled, and refuses it. */
class GuardTest {
    private static final String PUBLIC = "93.184.215.14";
    private static final String URL = "https://hook.test/";

    @AutoClose
    private final Rig rig = new Rig();

    private final List<String> dialled = new CopyOnWriteArrayList<>();
    private volatile Throwable refusal = new ConnectException("Connection refused");

    @BeforeEach
    void useTheDefaultsAndTheStub() {
        allow();
    }

    @ParameterizedTest
    @CsvSource({
        "127.0.0.1, loopback",
        "10.1.2.3, private",
        "169.254.169.254, cloud-metadata",
        "fd12::1, unique-local",
        "::ffff:192.168.0.1, private",
        "64:ff9b::a00:1, private",
        PUBLIC + " 10.1.2.3, private",
        PUBLIC + " ::1, loopback"
    })
    void aNameWithABlockedAddressIsNeitherSavedNorDialled(String addresses, String reason) {
        rig.dns.answer("hook.test", 60, addresses.split(" ", -1));

        assertRefused(URL, "(" + reason + ")");
        assertUnsent(rig.to(URL).send(), AttemptError.BLOCKED_ADDRESS, reason);
        assertThat(dialled).isEmpty();
    }

    @Test
    void localhostIsBlockedByDefault() {
        assertRefused("https://localhost/", "loopback");
        assertUnsent(rig.to("https://shop.localhost/").send(), AttemptError.BLOCKED_ADDRESS, "loopback");
        assertThat(dialled).isEmpty();
    }

    @Test
    void aNameThatTurnsPrivateIsOnlyEverDialledAtItsCheckedAddress() {
        rig.dns.answer("hook.test", 60, PUBLIC);
        check(URL);
        assertThat(rig.to(URL).send().error()).isEqualTo(AttemptError.CONNECTION_FAILED);

        rig.dns.answer("hook.test", 60, "10.1.2.3");
        assertThat(rig.to(URL).send().error()).isEqualTo(AttemptError.CONNECTION_FAILED);
        rig.clock.advance(Duration.ofSeconds(60));
        assertThat(rig.to(URL).send().error()).isEqualTo(AttemptError.BLOCKED_ADDRESS);

        assertThat(dialled).containsExactly(PUBLIC + ":443", PUBLIC + ":443");
    }

    @Test
    void anExemptRangeOpensItselfAndNoMore() {
        allow("10.1.0.0/16", "fd12::/16");
        rig.dns.answer("hook.test", 60, "fd12::1", "10.1.2.3", "10.1.2.4").answer("next.test", 60, "10.2.0.0");

        assertUnsent(rig.to(URL).send(), AttemptError.CONNECTION_FAILED, "hook.test:443");
        assertUnsent(rig.to("https://next.test/").send(), AttemptError.BLOCKED_ADDRESS, "private");
        assertThat(dialled).containsExactly("10.1.2.3:443", "10.1.2.4:443", "[fd12::1]:443");
    }

    @Test
    void plainHttpNeedsItsSetting() {
        rig.dns.answer("hook.test", 60, PUBLIC);

        assertRefused("http://hook.test/", "https://");
        assertUnsent(rig.to("http://hook.test/").send(), AttemptError.BLOCKED_ADDRESS, "http");
        assertThat(dialled).isEmpty();
    }

    @Test
    void aTokenUrlIsGuardedToo() {
        rig.dns.answer("hook.test", 60, PUBLIC).answer("login.test", 60, "10.1.2.3");
        Credentials credentials =
                new Credentials(List.of(), new OAuth2("https://login.test/", "id", "secret", null), null);

        assertUnsent(rig.to(URL).with(credentials).send(), AttemptError.BLOCKED_ADDRESS, "private");
        assertThat(dialled).isEmpty();
    }

    @Test
    void aNameThatCannotBeResolvedMayBeSaved() {
        assertThatCode(() -> check("https://new.test/")).doesNotThrowAnyException();
        rig.dns.mode(DnsServer.Mode.SILENT);
        assertThatCode(() -> check(URL)).doesNotThrowAnyException();
    }

    @Test
    void havingNoSocketIsOurFault() {
        rig.dns.answer("hook.test", 60, PUBLIC);
        refusal = new ChannelException("Failed to open a socket.", new SocketException("Too many open files"));

        assertUnsent(rig.to(URL).send(), AttemptError.NO_LOCAL_SOCKET, "Too many open files");
    }

    private void allow(String... ranges) {
        rig.use(new EgressSettings(List.of(ranges), false, List.of(rig.dns.address()), null, null), address -> {
            dialled.add(
                    NetUtil.toSocketAddressString(NetUtil.toAddressString(address.getAddress()), address.getPort()));
            return new EmbeddedChannel().newFailedFuture(refusal);
        });
    }

    private void check(String url) {
        await(rig.egress.check("url", ReceiverUrl.parse("url", url)));
    }

    private void assertRefused(String url, String reason) {
        assertThatThrownBy(() -> check(url)).isInstanceOf(Refusal.class).hasMessageContaining(reason);
    }
}
