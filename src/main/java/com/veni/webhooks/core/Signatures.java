package com.veni.webhooks.core;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import java.util.Base64;
import java.util.HexFormat;
import java.util.UUID;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** The two signature schemes. Both are HMAC-SHA256; they differ in the key bytes and in what is signed. */
public final class Signatures {
    public static final String SECRET_PREFIX = "whsec_";

    private static final String ALGORITHM = "HmacSHA256";
    // Looking the algorithm up costs as much as signing a small body.
    private static final ThreadLocal<Mac> MAC = ThreadLocal.withInitial(Signatures::newMac);

    private Signatures() {}

    /** Keyed with the text of the whole secret. */
    public static String veni(String secret, long timestamp, byte[] body) {
        return "v1," + HexFormat.of().formatHex(hmac(secret.getBytes(UTF_8), timestamp + ".", body));
    }

    /** Keyed with the bytes that the secret's base64 part stands for, as Standard Webhooks asks. */
    public static String standard(String secret, UUID delivery, long timestamp, byte[] body) {
        byte[] key = Base64.getDecoder().decode(secret.substring(SECRET_PREFIX.length()));
        return "v1," + Base64.getEncoder().encodeToString(hmac(key, delivery + "." + timestamp + ".", body));
    }

    private static byte[] hmac(byte[] key, String prefix, byte[] body) {
        Mac mac = MAC.get();
        try {
            mac.init(new SecretKeySpec(key, ALGORITHM));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
        mac.update(prefix.getBytes(UTF_8));
        return mac.doFinal(body);
    }

    private static Mac newMac() {
        try {
            return Mac.getInstance(ALGORITHM);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }
}
