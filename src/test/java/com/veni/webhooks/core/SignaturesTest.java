package com.veni.webhooks.core;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.standardwebhooks.Webhook;
import java.util.Base64;
import java.util.UUID;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class SignaturesTest {
    private static final String SECRET = "whsec_AAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8=";

    /** The expected value comes from {@code openssl dgst -sha256 -hmac}. */
    @Test
    void theKeyIsTheTextOfTheWholeSecret() {
        assertThat(Signatures.veni(SECRET, 1_800_000_000, "{\"ad\":\"İğş\"}".getBytes(UTF_8)))
                .isEqualTo("v1,8eb42fe0acb5398c553a1948485bb14336d782b3c28231861b02d6c9f9c9e854");
    }

    @Property(seed = "1", tries = 200)
    void theSecretTheTimeAndEachByteCount(
            @ForAll long timestamp, @ForAll @Size(min = 1) byte[] body, @ForAll @IntRange int place) {
        String signature = Signatures.veni(SECRET, timestamp, body);
        byte[] changed = body.clone();
        changed[place % body.length] ^= 1;

        assertThat(signature)
                .matches("v1,[0-9a-f]{64}")
                .isNotIn(
                        Signatures.veni(SECRET + "x", timestamp, body),
                        Signatures.veni(SECRET, timestamp + 1, body),
                        Signatures.veni(SECRET, timestamp, changed))
                .isEqualTo(Signatures.veni(SECRET, timestamp, body));
    }

    @Property(seed = "1", tries = 200)
    void theStandardSignatureIsTheOfficialLibrarys(
            @ForAll @Size(32) byte[] key, @ForAll @IntRange int timestamp, @ForAll String body) throws Exception {
        String secret = "whsec_" + Base64.getEncoder().encodeToString(key);
        UUID id = UUID.nameUUIDFromBytes(key);

        assertThat(Signatures.standard(secret, id, timestamp, body.getBytes(UTF_8)))
                .isEqualTo(new Webhook(secret).sign(id.toString(), timestamp, body));
    }
}
