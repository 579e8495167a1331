package com.veni.webhooks.cli.terminal;

import static org.assertj.core.api.Assertions.assertThat;

import com.veni.webhooks.testing.Json;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class PrintableTest {
    @Test
    void escapesWhatATerminalWouldObeyAndNothingElse() {
        assertThat(Printable.line("İğş😀 \u001b[2J\u009b\u007f\r\n\u202e$1\\"))
                .isEqualTo("İğş😀 \\u001b[2J\\u009b\\u007f\\r\\n\\u202e$1\\");
    }

    @Property(seed = "1", tries = 300)
    void jsonKeepsItsMeaningAndLosesItsControlCharacters(@ForAll String text) {
        String printed = Printable.line(Json.quoted(text));
        assertThat(Json.parse(printed).asString()).isEqualTo(text);
        assertThat(printed.chars().noneMatch(Character::isISOControl)).isTrue();
    }
}
