package com.veni.webhooks.egress;

import static com.veni.webhooks.egress.Rig.ROOT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EgressSettingsTest {
    @Test
    void checksRanges() {
        assertThat(List.of("127.0.0.0/8", " ::1/128", "10.1.2.3", "10.1.2.3/8", "0.0.0.0/0"))
                .allSatisfy(EgressSettings::checkRange);
        for (String bad : List.of(
                "", "*", "10/8", "10.0.0.*", "10.0.0.0/33", "010.0.0.0/8", "/8", "hook.test", "10.0.0.0/255.0.0.0")) {
            assertThatIllegalArgumentException()
                    .as(bad)
                    .isThrownBy(() -> EgressSettings.checkRange(bad))
                    .withMessageContaining("CIDR");
        }
    }

    @Test
    void checksDnsServers() {
        assertThat(Stream.of("10.0.0.2", " 10.0.0.2:5353", "::1", "[::1]:5353").map(DnsLookup::parseServer))
                .extracting(InetSocketAddress::getPort)
                .containsExactly(53, 5353, 53, 5353);
        for (String bad : List.of("", "dns.test:53", "10.0.0.2:0", "10.0.0.2:65536", "10.0.0.2:x", "10.0.0")) {
            assertThatIllegalArgumentException()
                    .as(bad)
                    .isThrownBy(() -> EgressSettings.checkDnsServer(bad))
                    .withMessageContaining("IP address");
        }
    }

    @Test
    void checksTheProxyWithoutRepeatingIt() {
        assertThat(List.of("http://proxy.test:3128", "proxy.test:3128", "http://a:b@[::1]:3128/"))
                .allSatisfy(EgressSettings::checkProxy);
        for (String bad : List.of(
                "", "socks5://a:hunter2@proxy.test", "https://a:hunter2@proxy.test", "http://proxy.test/hunter2")) {
            assertThatIllegalArgumentException()
                    .as(bad)
                    .isThrownBy(() -> EgressSettings.checkProxy(bad))
                    .withMessageNotContaining("hunter2");
        }
    }

    @Test
    void checksTheFileOfAuthorities(@TempDir Path folder) throws IOException {
        Path bundle = Files.writeString(
                folder.resolve("bundle.pem"),
                ("\uFEFF# Kök\n" + ROOT.certificatePem().repeat(2)).replace("\n", "\r\n"));
        Path key = Files.writeString(folder.resolve("key.pem"), ROOT.privateKeyPem());

        assertThat(ServerTrust.readAuthorities(bundle)).hasSize(2);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> EgressSettings.checkTrustCa(key))
                .withMessageContaining("PEM certificates");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> EgressSettings.checkTrustCa(folder.resolve("none")))
                .withMessageContaining("cannot read");
    }
}
