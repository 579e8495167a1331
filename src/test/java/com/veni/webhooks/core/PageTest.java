package com.veni.webhooks.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PageTest {
    @Property(seed = "1", tries = 300)
    void aCursorSurvivesAUrl(@ForAll long at, @ForAll long seq) {
        var cursor = new Page.Cursor(at, seq);

        assertThat(cursor.text()).matches("[\\w-]+");
        assertThat(Page.Cursor.parse(cursor.text())).isEqualTo(cursor);
    }

    @Property(seed = "1", tries = 200)
    void followingTheCursorsGivesEachRowOnceAndNoEmptyPage(
            @ForAll @IntRange(min = 1, max = 40) int rows, @ForAll @IntRange(min = 1, max = 12) int limit) {
        List<Long> all =
                LongStream.iterate(rows, seq -> seq > 0, seq -> seq - 1).boxed().toList();
        var seen = new ArrayList<Long>();

        for (String cursor = Page.Cursor.START.text(); cursor != null; ) {
            var request = new Page.Request(limit, Page.Cursor.parse(cursor));
            List<Long> found = all.stream()
                    .filter(seq -> seq < request.after().seq())
                    .limit(request.rows())
                    .toList();
            Page<Long> page = request.of(found, seq -> new Page.Cursor(0, seq));
            assertThat(page.items()).hasSizeBetween(1, limit);
            seen.addAll(page.items());
            cursor = page.nextCursor();
        }

        assertThat(seen).isEqualTo(all);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"", "2", "null", "AAAAAAAAAAAAAAAAAAAA", "AAAAAAAAAAAAAAAAAAAAAAAA", "AAAAAAAAAAAAAAAAAAAAAğ"})
    void whatIsNoCursorIsRefused(String text) {
        assertThat(catchThrowableOfType(Refusal.class, () -> Page.Cursor.parse(text))
                        .field())
                .isEqualTo("cursor");
    }

    @ParameterizedTest
    @ValueSource(ints = {-1, 0, 251})
    void aLimitOutOfRangeIsRefused(int limit) {
        assertThatThrownBy(() -> Page.Request.first(limit)).hasMessageContaining("1 to 250");
    }
}
