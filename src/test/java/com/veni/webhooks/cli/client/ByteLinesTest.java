package com.veni.webhooks.cli.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

class ByteLinesTest {
    private static final int LONGEST = 70_000;

    @Property(seed = "1", tries = 50)
    void givesEachLineAndCutsLongOnes(
            @ForAll @Size(max = 8) List<@IntRange(max = 150_000) Integer> lengths, @ForAll boolean endsInLineFeed)
            throws IOException {
        String text = lengths.stream().map(length -> "x".repeat(length) + "\n").collect(Collectors.joining())
                + (endsInLineFeed ? "" : "last");
        var lines = new ByteLines(new ByteArrayInputStream(text.getBytes(UTF_8)), LONGEST);
        for (int length : lengths) {
            assertThat(lines.next())
                    .isEqualTo("x".repeat(Math.min(length, LONGEST + 1)).getBytes(UTF_8));
        }
        assertThat(lines.next()).isEqualTo(endsInLineFeed ? null : "last".getBytes(UTF_8));
        assertThat(lines.next()).isNull();
    }
}
