package com.veni.webhooks.egress;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.ByteArrayInputStream;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads certificates from PEM text as people paste it: indented, with CRLF, or among keys and comments. */
final class Pem {
    private static final Pattern CERTIFICATE =
            Pattern.compile("-----BEGIN CERTIFICATE-----([^-]*)-----END CERTIFICATE-----");

    private Pem() {}

    /** Empty if there are none, or if one is damaged. */
    static List<Certificate> certificates(String text) {
        List<Certificate> found = new ArrayList<>();
        try {
            CertificateFactory factory = CertificateFactory.getInstance("X.509");
            for (Matcher block = CERTIFICATE.matcher(text); block.find(); ) {
                byte[] der = Base64.getMimeDecoder().decode(block.group(1).getBytes(US_ASCII));
                found.add(factory.generateCertificate(new ByteArrayInputStream(der)));
            }
            return found;
        } catch (CertificateException | IllegalArgumentException damaged) {
            return List.of();
        }
    }
}
