package com.veni.webhooks.blackbox;

import static com.veni.webhooks.testing.Eventually.eventually;
import static com.veni.webhooks.testing.Json.quoted;
import static java.time.Duration.ofDays;
import static org.assertj.core.api.Assertions.assertThat;

import com.veni.webhooks.testing.Hook;
import com.veni.webhooks.testing.Owner;
import com.veni.webhooks.testing.Reply;
import com.veni.webhooks.testing.net.ConnectProxy;
import com.veni.webhooks.testing.net.DeadPort;
import com.veni.webhooks.testing.net.DnsServer;
import com.veni.webhooks.testing.net.RawReceiver;
import com.veni.webhooks.testing.net.TestCertificate;
import java.net.IDN;
import java.net.URI;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which URLs may be saved, and where requests really go. Every name here leads to loopback or nowhere. */
abstract class AddressCases extends Cases {
    private final DnsServer dns = closeLater(new DnsServer().answer("hook.test", 0, "127.0.0.1"));

    @ParameterizedTest
    @ValueSource(
            strings = {
                "http://127.0.0.1:%s/",
                "http://[::1]:%s/",
                "http://2130706433:%s/",
                "http://0x7f.1:%s/",
                "http://0177.0.0.1:%s/",
                "http://127.0.0.1.:%s/",
                "http://user:password@localhost:%s/",
                "ftp://localhost:%s/",
                "localhost:%s/"
            })
    void anIpAddressCredentialsOrAnotherSchemeAreRefusedWhateverIsAllowed(String template) {
        String url = template.replace("%s", "" + URI.create(receiver.url()).getPort());

        restaurant.trySubscribe(url).expectProblem(422, "url");
        restaurant.subscribe(receiver).patch("'url':" + quoted(url)).expectProblem(422, "url");
    }

    @Test
    void byDefaultOnlyHttpsToAPublicOrUnknownNameIsSaved() {
        installation().without("--allow-http", "--egress-allow");
        startOwn("--dns-servers=" + dns.address());
        String port = ":" + URI.create(receiver.url()).getPort();

        restaurant.trySubscribe("http://not-yet.test/").expectProblem(422, "https");
        restaurant.trySubscribe("https://localhost" + port).expectProblem(422, "url");
        restaurant.trySubscribe("https://hook.test" + port).expectProblem(422, "url");
        Hook hook = restaurant.subscribe("https://not-yet.test/", STANDARD);
        hook.patch("'url':'https://hook.test" + port + "'").expectProblem(422, "url");
        hook.patch("'oauth2':{'token_url':'https://hook.test" + port + "','client_id':'a','client_secret':'b'}")
                .expectProblem(422, "token_url");

        assertThat(hook.awaitStatus(restaurant.publish(), "failed").text("attempts/0/error"))
                .isEqualTo("name_not_found");
        hook.await("consecutive_failures", 1);
    }

    @Test
    void aNameThatTurnsPrivateAfterItWasSavedIsNeverConnectedTo() {
        RawReceiver server = closeLater(RawReceiver.http());
        installation().without("--egress-allow");
        startOwn("--dns-servers=" + dns.address());
        Hook hook = restaurant.subscribe(server.url("later.test", "/"), STANDARD);
        dns.answer("later.test", 0, "127.0.0.1");

        eventually(() -> assertThat(hook.post("test").text("error")).isEqualTo("blocked_address"));
        Reply delivery = hook.awaitStatus(restaurant.publish(), "failed");

        assertThat(delivery.text("attempts/0/error")).isEqualTo("blocked_address");
        hook.await("consecutive_failures", 1);
        assertThat(server.connections()).isZero();
    }

    @Test
    void unusualNamesAndTargetsReachTheRightPlaceUnchanged() {
        dns.answer("a_b.hook.test", 0, "127.0.0.1").answer(IDN.toASCII("ışık.test"), 0, "127.0.0.1");
        startOwn("--dns-servers=" + dns.address());
        String target = "/a%2Fb/?sp=%2Fa%2Fb&sig=x%2By";

        for (String host : List.of("a_b.hook.test", "hook.test.", "ışık.test", "Hook.Test")) {
            Owner owner = admin.newRestaurant();
            owner.subscribe(receiver.url(host).replace("http:", "HTTP:") + target + " ");

            assertThat(receiver.await(owner.publish()).target()).as(host).endsWith(target);
        }
    }

    @Test
    void httpsGoesThroughTheProxyToTheCheckedAddressAndAProxyThatIsDownIsOurFault(@TempDir Path folder) {
        var authority = TestCertificate.authority("Test root");
        RawReceiver server = closeLater(RawReceiver.https(authority.issue("hook.test")));
        ConnectProxy proxy = closeLater(new ConnectProxy());
        startOwn(
                "--dns-servers=" + dns.address(),
                "--egress-proxy=" + proxy.url(),
                "--trust-ca=" + authority.writeTo(folder.resolve("ca.pem")));
        Hook hook = restaurant.subscribe(server.url("hook.test", "/"), STANDARD);

        hook.awaitStatus(restaurant.publish(), "delivered");

        assertThat(proxy.requests().get(0).target()).isEqualTo("127.0.0.1:" + server.port());
        restart("--egress-proxy=http://127.0.0.1:" + closeLater(new DeadPort()).port());
        assertOurFault(hook, "proxy_unavailable");
    }

    @Test
    void aDnsServerThatIsDownIsOurFault() {
        startOwn("--dns-servers=" + dns.address(), "--request-timeout=1s");
        Hook hook = restaurant.subscribe(receiver.url("hook.test"), STANDARD);

        dns.mode(DnsServer.Mode.SILENT);
        restart();

        assertOurFault(hook, "dns_unavailable");
    }

    @Test
    void aBadCertificateIsAFailedAttemptThatSaysWhatIsWrong(@TempDir Path folder) {
        var authority = TestCertificate.authority("Test root");
        startOwn("--trust-ca=" + authority.writeTo(folder.resolve("ca.pem")));
        Instant lastWeek = Instant.now().minus(ofDays(7));

        Map.of(
                        "certificate_untrusted", TestCertificate.selfSigned("localhost"),
                        "certificate_chain_incomplete",
                                authority
                                        .intermediate("Middle")
                                        .issue("localhost")
                                        .withoutIntermediates(),
                        "certificate_expired", authority.issue(lastWeek, lastWeek.plusSeconds(60), "localhost"),
                        "certificate_wrong_name", authority.issue("other.test"))
                .forEach((error, certificate) -> {
                    RawReceiver server = closeLater(RawReceiver.https(certificate));
                    Owner owner = admin.newRestaurant();
                    Hook hook = owner.subscribe(server.url("localhost", "/"), STANDARD);

                    assertThat(hook.awaitStatus(owner.publish(), "failed").text("attempts/0/error"))
                            .isEqualTo(error);
                    assertThat(server.requests()).isEmpty();
                });
    }

    private void assertOurFault(Hook hook, String error) {
        Reply delivery = hook.awaitStatus(restaurant.publish(), "failed");
        assertThat(delivery.text("attempts/0/error")).isEqualTo(error);
        assertThat(delivery.text("attempts/0/fault")).isEqualTo("internal");
        assertThat(hook.await("last_delivery_ok", false).number("consecutive_failures"))
                .isZero();
    }
}
