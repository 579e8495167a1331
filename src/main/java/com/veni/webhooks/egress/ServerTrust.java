package com.veni.webhooks.egress;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.veni.webhooks.core.AttemptError;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.CertPathBuilderException;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509ExtendedTrustManager;
import okhttp3.internal.tls.OkHostnameVerifier;
import org.jspecify.annotations.Nullable;

/** Has the JDK check a server's certificate and, if that refuses it, works out what to tell the server's keeper. */
final class ServerTrust extends X509ExtendedTrustManager {
    private final X509ExtendedTrustManager jdk;

    ServerTrust(@Nullable Path extraAuthorities) throws GeneralSecurityException {
        X509ExtendedTrustManager system = trusting(null);
        if (extraAuthorities == null) {
            jdk = system;
            return;
        }
        List<Certificate> authorities = new ArrayList<>(readAuthorities(extraAuthorities));
        authorities.addAll(List.of(system.getAcceptedIssuers()));
        KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
        try {
            store.load(null, null);
        } catch (IOException e) {
            throw new GeneralSecurityException(e);
        }
        for (Certificate authority : authorities) {
            store.setCertificateEntry(Integer.toString(store.size()), authority);
        }
        jdk = trusting(store);
    }

    static List<Certificate> readAuthorities(Path pemFile) {
        String pem;
        try {
            pem = Files.readString(pemFile, ISO_8859_1);
        } catch (IOException e) {
            throw new IllegalArgumentException("cannot read the file " + pemFile, e);
        }
        List<Certificate> authorities = Pem.certificates(pem);
        if (authorities.isEmpty()) {
            throw new IllegalArgumentException(pemFile + " is not a file of PEM certificates");
        }
        return authorities;
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String authType, SSLEngine engine)
            throws CertificateException {
        try {
            jdk.checkServerTrusted(chain, authType, engine);
        } catch (CertificateException refusal) {
            throw new CertificateException(diagnose(chain, refusal));
        }
        // The JDK's own name check refuses every name with an underscore, even under a wildcard.
        if (!OkHostnameVerifier.INSTANCE.verify(engine.getPeerHost(), chain[0])) {
            List<String> names = OkHostnameVerifier.INSTANCE.allSubjectAltNames(chain[0]);
            String shown = names.isEmpty() ? "no subjectAltName" : String.join(", ", names);
            throw new CertificateException(new Failure(AttemptError.CERTIFICATE_WRONG_NAME, shown));
        }
    }

    private static Failure diagnose(X509Certificate[] chain, CertificateException refusal) {
        Instant now = Instant.now();
        for (X509Certificate certificate : chain) {
            Instant start = certificate.getNotBefore().toInstant();
            Instant end = certificate.getNotAfter().toInstant();
            if (now.isAfter(end)) {
                return new Failure(AttemptError.CERTIFICATE_EXPIRED, day(end));
            }
            if (now.isBefore(start)) {
                return new Failure(AttemptError.CERTIFICATE_NOT_YET_VALID, day(start));
            }
        }
        X509Certificate top = chain[chain.length - 1];
        boolean selfSigned = top.getIssuerX500Principal().equals(top.getSubjectX500Principal());
        if (!selfSigned && !(refusal.getCause() instanceof CertPathBuilderException)) {
            return new Failure(AttemptError.TLS_FAILED, refusal.getMessage());
        }
        // Public authorities never sign with their root, so a certificate that comes alone lacks its intermediate.
        boolean alone = chain.length == 1 && !selfSigned;
        return new Failure(
                alone ? AttemptError.CERTIFICATE_CHAIN_INCOMPLETE : AttemptError.CERTIFICATE_UNTRUSTED,
                top.getIssuerX500Principal().getName());
    }

    private static String day(Instant instant) {
        return LocalDate.ofInstant(instant, ZoneOffset.UTC).toString();
    }

    private static X509ExtendedTrustManager trusting(@Nullable KeyStore store) throws GeneralSecurityException {
        TrustManagerFactory factory = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        factory.init(store);
        return (X509ExtendedTrustManager) factory.getTrustManagers()[0];
    }

    @Override
    public X509Certificate[] getAcceptedIssuers() {
        return jdk.getAcceptedIssuers();
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String authType, Socket socket)
            throws CertificateException {
        throw unused();
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String authType) throws CertificateException {
        throw unused();
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String authType, SSLEngine engine)
            throws CertificateException {
        throw unused();
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String authType, Socket socket)
            throws CertificateException {
        throw unused();
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String authType) throws CertificateException {
        throw unused();
    }

    private static CertificateException unused() {
        return new CertificateException("Only servers are checked, and only through an SSLEngine");
    }
}
