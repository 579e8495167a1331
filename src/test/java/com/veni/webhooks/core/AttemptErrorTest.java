package com.veni.webhooks.core;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class AttemptErrorTest {
    @ParameterizedTest
    @EnumSource
    void explainsItselfWithAndWithoutADetail(AttemptError error) {
        assertThat(error.explain(null)).matches("[A-Z][^\\[\\]%]+\\.").doesNotContain(" .", "  ");
        assertThat(error.explain("/a%2F[%s]")).containsOnlyOnce("/a%2F[%s]");
    }
}
