package com.veni.webhooks.egress;

import static com.veni.webhooks.egress.Rig.ROOT;
import static com.veni.webhooks.egress.Rig.SHORT;
import static com.veni.webhooks.egress.Rig.assertUnsent;
import static com.veni.webhooks.egress.Rig.await;
import static com.veni.webhooks.testing.Eventually.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.veni.webhooks.core.AttemptError;
import com.veni.webhooks.core.Credentials;
import com.veni.webhooks.core.Credentials.ClientCertificate;
import com.veni.webhooks.core.Exchange;
import com.veni.webhooks.testing.net.RawReceiver;
import com.veni.webhooks.testing.net.Received;
import com.veni.webhooks.testing.net.TestCertificate;
import io.netty.util.NetUtil;
import io.vertx.core.Future;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.ServerSocket;
import java.time.Instant;
import java.util.List;
import javax.net.ssl.ExtendedSSLSession;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class TlsTest {
    private static final TestCertificate INTERMEDIATE = ROOT.intermediate("Test Intermediate");

    @AutoClose
    private final Rig rig = new Rig();

    @Test
    void namesTheHostAndAcceptsAChainAndAWildcard() {
        rig.dns.answer("pos.hook.test", 60, "127.0.0.1");
        RawReceiver receiver = rig.own(RawReceiver.https(INTERMEDIATE.issue("*.hook.test")))
                .on((request, wire) -> wire.reply(
                        200,
                        ((ExtendedSSLSession) wire.tls())
                                .getRequestedServerNames()
                                .get(0)
                                .getEncoded()));

        assertThat(rig.to(receiver.url("POS.hook.test.", "/")).send().excerpt()).isEqualTo("pos.hook.test");
    }

    @Test
    void namesAHostWithAnUnderscoreAndStillReachesAServerThatRefusesSuchNames() throws IOException {
        rig.dns.answer("a_b.hook.test", 60, "127.0.0.1");
        ServerSocket server = rig.own(new ServerSocket(0, 1, NetUtil.LOCALHOST4));
        rig.to("https://a_b.hook.test:" + server.getLocalPort()).start();
        DataInputStream hello = new DataInputStream(rig.own(server.accept()).getInputStream());
        hello.skipNBytes(3);

        assertThat(hello.readNBytes(hello.readUnsignedShort())).containsSequence("a_b.hook.test".getBytes(UTF_8));
        rig.to(rig.receiver(true).url("a_b.hook.test", "/")).deliver();
    }

    @Test
    void saysWhenTheCertificateExpired() {
        Exchange exchange = sendTo(
                ROOT.issue(Instant.parse("2020-01-01T00:00:00Z"), Instant.parse("2021-03-01T23:30:00Z"), "hook.test"));

        assertUnsent(exchange, AttemptError.CERTIFICATE_EXPIRED, "2021-03-01");
        assertThat(exchange.error().explain(exchange.detail()))
                .isEqualTo("The certificate expired on 2021-03-01. Renew it.");
    }

    @Test
    void saysWhenTheCertificateStarts() {
        assertUnsent(
                sendTo(ROOT.issue(
                        Instant.parse("2120-01-01T00:00:00Z"), Instant.parse("2121-01-01T00:00:00Z"), "hook.test")),
                AttemptError.CERTIFICATE_NOT_YET_VALID,
                "2120-01-01");
    }

    @Test
    void saysWhichNamesTheCertificateHas() {
        assertUnsent(
                sendTo(ROOT.issue("other.test", "*.hook.test")),
                AttemptError.CERTIFICATE_WRONG_NAME,
                "other.test, *.hook.test");
        assertUnsent(sendTo(ROOT.issue("127.0.0.1")), AttemptError.CERTIFICATE_WRONG_NAME, "127.0.0.1");
    }

    @Test
    void saysThatTheIntermediateIsMissing() {
        assertUnsent(
                sendTo(INTERMEDIATE.issue("hook.test").withoutIntermediates()),
                AttemptError.CERTIFICATE_CHAIN_INCOMPLETE,
                "CN=Test Intermediate");
    }

    @Test
    void saysThatTheRootIsUnknown() {
        TestCertificate stranger = TestCertificate.authority("Stranger").intermediate("Below");

        assertUnsent(sendTo(stranger.issue("hook.test")), AttemptError.CERTIFICATE_UNTRUSTED, "CN=Stranger");
        assertUnsent(
                sendTo(TestCertificate.selfSigned("hook.test")), AttemptError.CERTIFICATE_UNTRUSTED, "CN=hook.test");
    }

    @Test
    void refusesAnAuthorityThatOnlyHasATrustedName() {
        Exchange exchange = sendTo(TestCertificate.authority("Test Root").issue("hook.test"));

        assertThat(exchange.ok() || exchange.mayHaveLeft() || exchange.ourFault())
                .isFalse();
    }

    @Test
    void trustsTheExtraAuthorityOnlyWhenItIsSet() {
        rig.use(new EgressSettings(List.of("127.0.0.0/8"), true, List.of(rig.dns.address()), null, null));

        assertUnsent(sendTo(INTERMEDIATE.issue("hook.test")), AttemptError.CERTIFICATE_UNTRUSTED, "CN=Test Root");
    }

    @Test
    void saysThatThePortDoesNotSpeakTls() throws IOException {
        ServerSocket server = rig.own(new ServerSocket(0, 1, NetUtil.LOCALHOST4));
        Future<Exchange> exchange =
                rig.to("https://hook.test:" + server.getLocalPort()).start();

        rig.own(server.accept()).getOutputStream().write("HTTP/1.1 400 Bad Request\r\n\r\n".getBytes(UTF_8));

        assertUnsent(await(exchange), AttemptError.TLS_FAILED, "not TLS");
    }

    @Test
    void aHandshakeThatHangsTimesOutWithNothingSent() throws IOException {
        rig.to(rig.receiver(true)).deliver();
        ServerSocket silent = rig.own(new ServerSocket(0, 1, NetUtil.LOCALHOST4));

        assertUnsent(
                rig.to("https://hook.test:" + silent.getLocalPort())
                        .within(SHORT)
                        .send(),
                AttemptError.TIMEOUT,
                "0.3 s");
    }

    @Test
    void eachClientCertificateServesOnlyItsOwnSubscription() {
        RawReceiver receiver = rig.own(RawReceiver.https(ROOT.issue("hook.test"), ROOT))
                .on((request, wire) ->
                        wire.reply(200, wire.tls().getPeerPrincipal().getName()));
        Credentials first = presenting(INTERMEDIATE.issue("first"));

        assertThat(rig.to(receiver).with(first).send().excerpt()).isEqualTo("CN=first");
        assertThat(rig.to(receiver)
                        .with(presenting(ROOT.issueRsa("second")))
                        .send()
                        .excerpt())
                .isEqualTo("CN=second");
        for (int owner = 1; owner <= 2; owner++) {
            assertThat(rig.to(receiver).owner(owner).send().error())
                    .isIn(AttemptError.TLS_FAILED, AttemptError.CONNECTION_CLOSED);
        }
        assertThat(rig.to(receiver).with(first).send().excerpt()).isEqualTo("CN=first");
        assertThat(receiver.requests()).extracting(Received::connection).containsExactly(1, 2, 1);
    }

    @Test
    void ownersShareNeitherConnectionsNorSessions() {
        // A resumed session keeps the time at which it was first made.
        RawReceiver receiver = rig.receiver(true)
                .on((request, wire) -> wire.reply(200, "" + wire.tls().getCreationTime()));

        String made = rig.to(receiver).owner(1).send().excerpt();
        eventually(() -> assertThat(System.currentTimeMillis()).isGreaterThan(Long.parseLong(made)));

        assertThat(rig.to(receiver).owner(2).send().excerpt()).isNotEqualTo(made);
        assertThat(rig.to(receiver).owner(1).atMostOnce().send().excerpt()).isEqualTo(made);
        assertThat(receiver.connections()).isEqualTo(3);
    }

    private Exchange sendTo(TestCertificate certificate) {
        RawReceiver receiver = rig.own(RawReceiver.https(certificate));
        Exchange exchange = rig.to(receiver).send();
        assertThat(receiver.requests()).isEmpty();
        return exchange;
    }

    private static Credentials presenting(TestCertificate certificate) {
        return new Credentials(
                List.of(), null, new ClientCertificate(certificate.certificatePem(), certificate.privateKeyPem()));
    }
}
