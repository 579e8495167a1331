package com.veni.webhooks.testing.net;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.netty.util.NetUtil;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.KeyStore;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Date;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import javax.security.auth.x500.X500Principal;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;

/**
 * A certificate with its key, made on the spot. Start from {@link #authority}, and {@link #issue} the rest.
 *
 * @param chain what a server sends: this certificate and then its intermediates, without the root
 */
public record TestCertificate(KeyPair keys, List<X509Certificate> chain) {
    private static final AtomicLong SERIAL = new AtomicLong();

    public static TestCertificate authority(String name) {
        return make(null, "EC", name, List.of(), yesterday(), nextYear());
    }

    public static TestCertificate selfSigned(String host) {
        return make(null, "EC", host, List.of(host), yesterday(), nextYear());
    }

    public TestCertificate intermediate(String name) {
        return make(this, "EC", name, List.of(), yesterday(), nextYear());
    }

    /** For a server or a client. Each name is a host, a wildcard or an IP address; the first is also the CN. */
    public TestCertificate issue(String... names) {
        return issue(yesterday(), nextYear(), names);
    }

    public TestCertificate issue(Instant from, Instant until, String... names) {
        return make(this, "EC", names[0], List.of(names), from, until);
    }

    public TestCertificate issueRsa(String name) {
        return make(this, "RSA", name, List.of(name), yesterday(), nextYear());
    }

    public TestCertificate withoutIntermediates() {
        return new TestCertificate(keys, chain.subList(0, 1));
    }

    public String certificatePem() {
        StringBuilder text = new StringBuilder();
        try {
            for (X509Certificate certificate : chain) {
                text.append(pem("CERTIFICATE", certificate.getEncoded()));
            }
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
        return text.toString();
    }

    public String privateKeyPem() {
        return pem("PRIVATE KEY", keys.getPrivate().getEncoded());
    }

    /** Writes the certificate, as the setting for a trusted authority takes it. */
    public Path writeTo(Path file) {
        try {
            return Files.writeString(file, certificatePem());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** For a server that accepts client certificates from the given authority, or from none if it is null. */
    public SSLContext serverContext(TestCertificate clientAuthority) {
        try {
            KeyStore own = emptyStore();
            own.setKeyEntry("own", keys.getPrivate(), new char[0], chain.toArray(X509Certificate[]::new));
            KeyManagerFactory keyManagers = KeyManagerFactory.getInstance("SunX509");
            keyManagers.init(own, new char[0]);
            KeyStore trusted = emptyStore();
            if (clientAuthority != null) {
                trusted.setCertificateEntry("clients", clientAuthority.chain.get(0));
            }
            TrustManagerFactory trustManagers = TrustManagerFactory.getInstance("PKIX");
            trustManagers.init(trusted);
            SSLContext tls = SSLContext.getInstance("TLS");
            tls.init(keyManagers.getKeyManagers(), trustManagers.getTrustManagers(), null);
            return tls;
        } catch (GeneralSecurityException | IOException e) {
            throw new IllegalStateException(e);
        }
    }

    public static String pem(String label, byte[] der) {
        String base64 = Base64.getMimeEncoder(64, "\n".getBytes(US_ASCII)).encodeToString(der);
        return "-----BEGIN " + label + "-----\n" + base64 + "\n-----END " + label + "-----\n";
    }

    /** A certificate without names is an authority's. */
    private static TestCertificate make(
            TestCertificate issuer,
            String algorithm,
            String commonName,
            List<String> names,
            Instant from,
            Instant until) {
        try {
            KeyPairGenerator generator = KeyPairGenerator.getInstance(algorithm);
            generator.initialize(algorithm.equals("EC") ? 256 : 2048);
            KeyPair keys = generator.generateKeyPair();
            X500Principal subject = new X500Principal("CN=" + commonName);
            var builder = new JcaX509v3CertificateBuilder(
                    issuer == null ? subject : issuer.chain.get(0).getSubjectX500Principal(),
                    BigInteger.valueOf(SERIAL.incrementAndGet()),
                    Date.from(from),
                    Date.from(until),
                    subject,
                    keys.getPublic());
            builder.addExtension(Extension.basicConstraints, true, new BasicConstraints(names.isEmpty()));
            if (!names.isEmpty()) {
                GeneralName[] all =
                        names.stream().map(TestCertificate::generalName).toArray(GeneralName[]::new);
                builder.addExtension(Extension.subjectAlternativeName, false, new GeneralNames(all));
            }
            var signer = new JcaContentSignerBuilder("SHA256withECDSA")
                    .build((issuer == null ? keys : issuer.keys).getPrivate());
            List<X509Certificate> chain = new ArrayList<>();
            chain.add(new JcaX509CertificateConverter().getCertificate(builder.build(signer)));
            if (issuer != null) {
                issuer.chain.stream()
                        .filter(above -> !above.getIssuerX500Principal().equals(above.getSubjectX500Principal()))
                        .forEach(chain::add);
            }
            return new TestCertificate(keys, chain);
        } catch (GeneralSecurityException | IOException | OperatorCreationException e) {
            throw new IllegalStateException(e);
        }
    }

    private static GeneralName generalName(String name) {
        boolean ip = NetUtil.createByteArrayFromIpAddressString(name) != null;
        return new GeneralName(ip ? GeneralName.iPAddress : GeneralName.dNSName, name);
    }

    private static KeyStore emptyStore() throws GeneralSecurityException, IOException {
        KeyStore store = KeyStore.getInstance("JKS");
        store.load(null, null);
        return store;
    }

    private static Instant yesterday() {
        return Instant.now().minus(Duration.ofDays(1));
    }

    private static Instant nextYear() {
        return Instant.now().plus(Duration.ofDays(365));
    }
}
