package com.veni.webhooks.egress;

import com.veni.webhooks.core.Credentials.ClientCertificate;
import com.veni.webhooks.core.Refusal;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.net.PemKeyCertOptions;
import java.security.GeneralSecurityException;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.Signature;
import java.security.cert.Certificate;
import java.util.List;
import javax.net.ssl.KeyManager;
import javax.net.ssl.X509KeyManager;

/** Reads a subscription's client certificate and its key. */
final class ClientKeys {
    private static final String CERTIFICATE = "client_certificate.certificate";
    private static final String KEY = "client_certificate.private_key";
    private static final int MAX_PEM_LENGTH = 32 * 1024;

    private ClientKeys() {}

    /** @throws Refusal if the two cannot be read or do not belong together */
    static KeyManager[] load(ClientCertificate pem) {
        if (pem.certificate().length() + pem.privateKey().length() > MAX_PEM_LENGTH) {
            throw Refusal.invalid(
                    "client_certificate",
                    "The certificate and its key may have at most %s characters together.",
                    MAX_PEM_LENGTH);
        }
        List<Certificate> chain = Pem.certificates(pem.certificate());
        if (chain.isEmpty()) {
            throw Refusal.invalid(
                    CERTIFICATE,
                    "The certificate cannot be read. Give it as PEM text, from -----BEGIN CERTIFICATE----- on.");
        }
        X509KeyManager keys = read(pem);
        PublicKey publicKey = chain.get(0).getPublicKey();
        String alias = keys.chooseClientAlias(new String[] {publicKey.getAlgorithm()}, null, null);
        if (alias == null || !belongTogether(keys.getPrivateKey(alias), publicKey)) {
            throw Refusal.invalid(
                    KEY,
                    "The private key does not belong to the certificate. Put your own certificate first, and give its key.");
        }
        return new KeyManager[] {keys};
    }

    private static X509KeyManager read(ClientCertificate pem) {
        try {
            return (X509KeyManager) new PemKeyCertOptions()
                    .setCertValue(Buffer.buffer(pem.certificate()))
                    .setKeyValue(Buffer.buffer(pem.privateKey()))
                    .getKeyManagerFactory(null)
                    .getKeyManagers()[0];
        } catch (Exception unreadable) {
            throw Refusal.invalid(
                    KEY,
                    "The private key cannot be used. Give the certificate's own RSA or EC key as PEM text, without a password.");
        }
    }

    private static boolean belongTogether(PrivateKey privateKey, PublicKey publicKey) {
        try {
            Signature signature =
                    Signature.getInstance(publicKey.getAlgorithm().equals("EC") ? "SHA256withECDSA" : "SHA256withRSA");
            signature.initSign(privateKey);
            byte[] signed = signature.sign();
            signature.initVerify(publicKey);
            return signature.verify(signed);
        } catch (GeneralSecurityException mismatch) {
            return false;
        }
    }
}
