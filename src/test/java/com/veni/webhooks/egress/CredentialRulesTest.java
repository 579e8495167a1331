package com.veni.webhooks.egress;

import static com.veni.webhooks.egress.Rig.ROOT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.veni.webhooks.core.Credentials;
import com.veni.webhooks.core.Credentials.ClientCertificate;
import com.veni.webhooks.core.Credentials.OAuth2;
import com.veni.webhooks.core.Header;
import com.veni.webhooks.core.Refusal;
import com.veni.webhooks.testing.net.TestCertificate;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CredentialRulesTest {
    private static final TestCertificate CLIENT = ROOT.intermediate("Issuer").issue("client");
    private static final OAuth2 OAUTH2 = new OAuth2("https://login.test/token", "id", "hunter2", null);

    @Test
    void acceptsKeysAsPeoplePasteThem() throws IOException {
        TestCertificate rsa = ROOT.issueRsa("client");
        byte[] pkcs1 = PrivateKeyInfo.getInstance(rsa.keys().getPrivate().getEncoded())
                .parsePrivateKey()
                .toASN1Primitive()
                .getEncoded();
        String both = "\uFEFFBag Attributes\n" + CLIENT.privateKeyPem() + CLIENT.certificatePem();

        assertThat(List.of(
                        certificate(rsa.certificatePem(), TestCertificate.pem("RSA PRIVATE KEY", pkcs1)),
                        certificate(
                                CLIENT.certificatePem().replace("\n", "\r\n  "),
                                CLIENT.privateKeyPem().replace("\n", " ")),
                        certificate(both, both)))
                .allSatisfy(Egress::check);
    }

    @Test
    void refusesKeysThatCannotWork() {
        String key = "client_certificate.private_key";
        String pem = CLIENT.certificatePem();

        assertRefused(
                certificate("hunter2", CLIENT.privateKeyPem()), "client_certificate.certificate", "cannot be read");
        assertRefused(
                certificate(pem.replace("MII", "AAA"), CLIENT.privateKeyPem()),
                "client_certificate.certificate",
                "cannot be read");
        assertRefused(certificate(pem, "hunter2"), key, "cannot be used");
        assertRefused(
                certificate(pem, CLIENT.privateKeyPem().replace("PRIVATE", "ENCRYPTED PRIVATE")),
                key,
                "without a password");
        assertRefused(certificate(pem, ROOT.issue("other").privateKeyPem()), key, "does not belong");
        assertRefused(certificate(pem.repeat(50), CLIENT.privateKeyPem()), "client_certificate", "at most");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Host",
                "content-length",
                "TRANSFER-ENCODING",
                "Connection",
                "Upgrade",
                "Expect",
                "Proxy-Authorization"
            })
    void refusesHeadersThatControlTheConnection(String name) {
        assertRefused(headers(new Header(name, "hunter2")), "headers", name);
    }

    @Test
    void refusesHeadersThatCannotBeSent() {
        Egress.check(headers(new Header("Authorization", "Bearer a.b=="), new Header("X_Empty", "")));

        assertRefused(headers(new Header("X-Key: hunter2", "")), "headers", "name is not valid");
        assertRefused(headers(new Header("X-Key", "hunter2\r\nX-Evil: 1")), "headers", "one line");
        // The low bytes of these two letters are CR and LF.
        assertRefused(headers(new Header("X-Key", "hunter2čĊ")), "headers", "ASCII");
        assertRefused(headers(new Header("X-Key", "a"), new Header("x-key", "b")), "headers", "twice");
        assertRefused(headers(new Header("X-Key", "a".repeat(6000))), "headers", "at most");
        assertRefused(
                headers(IntStream.range(0, 21)
                        .mapToObj(i -> new Header("X-" + i, ""))
                        .toArray(Header[]::new)),
                "headers",
                "at most");
    }

    @Test
    void refusesOAuth2ThatCannotWork() {
        Egress.check(new Credentials(List.of(), OAUTH2, null));

        assertRefused(
                new Credentials(List.of(new Header("authorization", "a")), OAUTH2, null), "headers", "Authorization");
        assertRefused(
                new Credentials(List.of(), new OAuth2("https://10.0.0.1/", "id", "a", null), null),
                "oauth2.token_url",
                "IP address");
        assertRefused(
                new Credentials(List.of(), new OAuth2(OAUTH2.tokenUrl(), " ", "a", null), null),
                "oauth2.client_id",
                "1 to");
    }

    private static Credentials certificate(String certificate, String key) {
        return new Credentials(List.of(), null, new ClientCertificate(certificate, key));
    }

    private static Credentials headers(Header... headers) {
        return new Credentials(List.of(headers), null, null);
    }

    private static void assertRefused(Credentials credentials, String field, String reason) {
        assertThatThrownBy(() -> Egress.check(credentials)).isInstanceOfSatisfying(Refusal.class, refusal -> {
            assertThat(refusal.field()).isEqualTo(field);
            assertThat(refusal.detail()).contains(reason).doesNotContain("hunter2");
        });
    }
}
