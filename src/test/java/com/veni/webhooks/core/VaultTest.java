package com.veni.webhooks.core;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.Base64;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class VaultTest {
    private static final String TEXT = "whsec_gizli-sır";

    private final Vault vault = new Vault(key(32, 1));

    @Property(seed = "1", tries = 200)
    void whatIsSealedOpensUnderTheSameKeyAndContext(@ForAll String context, @ForAll String value) {
        assertThat(new Vault(key(32, 1) + "\r\n").open(context, vault.seal(context, value), String.class))
                .isEqualTo(value);
    }

    @Test
    void sealingHidesTheTextAndThatTwoAreEqual() {
        byte[] sealed = vault.seal("row", TEXT);

        assertThat(new String(sealed, ISO_8859_1)).doesNotContain("whsec");
        assertThat(vault.seal("row", TEXT)).isNotEqualTo(sealed);
    }

    @Test
    void anotherKeyOrContextOpensNothing() {
        byte[] sealed = vault.seal("row", TEXT);

        assertUnreadable(new Vault(key(32, 2)), "row", sealed);
        assertUnreadable(vault, "another row", sealed);
    }

    @Test
    void everyFlippedBitAndEveryCutIsNoticed() {
        byte[] sealed = vault.seal("row", TEXT);

        for (int bit = 0; bit < 8 * sealed.length; bit++) {
            byte[] damaged = sealed.clone();
            damaged[bit / 8] ^= (byte) (1 << (bit % 8));
            assertUnreadable(vault, "row", damaged);
            assertUnreadable(vault, "row", Arrays.copyOf(sealed, bit / 8));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 16, 24, 33})
    void aKeyHasThirtyTwoBytes(int bytes) {
        assertThatIllegalArgumentException().isThrownBy(() -> new Vault(key(bytes, 1)));
    }

    private static void assertUnreadable(Vault vault, String context, byte[] sealed) {
        assertThatThrownBy(() -> vault.open(context, sealed, String.class)).isInstanceOf(Vault.Unreadable.class);
    }

    private static String key(int length, int seed) {
        byte[] bytes = new byte[length];
        new Random(seed).nextBytes(bytes);
        return Base64.getEncoder().encodeToString(bytes);
    }
}
