package com.veni.webhooks.core;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.util.Arrays;
import java.util.Base64;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** Encrypts what is stored of secrets and credentials, with AES-256-GCM. */
public final class Vault {
    public static final int KEY_BYTES = 32;

    private static final int NONCE_BYTES = 12;
    private static final int TAG_BITS = 128;

    private final SecretKeySpec key;

    /** Sealed under another key, for another context, or damaged. */
    public static final class Unreadable extends RuntimeException {
        Unreadable(Exception cause) {
            super("stored data cannot be decrypted", cause);
        }
    }

    public Vault(String base64Key) {
        byte[] bytes = Base64.getDecoder().decode(base64Key.strip());
        if (bytes.length != KEY_BYTES) {
            throw new IllegalArgumentException("the key has " + bytes.length + " bytes");
        }
        key = new SecretKeySpec(bytes, "AES");
    }

    /** Seals the value's JSON. It opens only for the same {@code context}, so it cannot be moved to another row. */
    public byte[] seal(String context, Object value) {
        byte[] nonce = Ids.randomBytes(NONCE_BYTES);
        try {
            byte[] sealed = cipher(Cipher.ENCRYPT_MODE, nonce, context).doFinal(Json.MAPPER.writeValueAsBytes(value));
            return ByteBuffer.allocate(NONCE_BYTES + sealed.length)
                    .put(nonce)
                    .put(sealed)
                    .array();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    public <T> T open(String context, byte[] sealed, Class<T> type) {
        try {
            Cipher cipher = cipher(Cipher.DECRYPT_MODE, Arrays.copyOf(sealed, NONCE_BYTES), context);
            return Json.MAPPER.readValue(cipher.doFinal(sealed, NONCE_BYTES, sealed.length - NONCE_BYTES), type);
        } catch (GeneralSecurityException | RuntimeException e) {
            throw new Unreadable(e);
        }
    }

    private Cipher cipher(int mode, byte[] nonce, String context) throws GeneralSecurityException {
        Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
        cipher.init(mode, key, new GCMParameterSpec(TAG_BITS, nonce));
        cipher.updateAAD(context.getBytes(UTF_8));
        return cipher;
    }
}
