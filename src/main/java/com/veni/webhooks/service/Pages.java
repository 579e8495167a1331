package com.veni.webhooks.service;

import com.veni.webhooks.core.Page;
import java.util.Comparator;
import java.util.function.Function;
import java.util.stream.Stream;

/** Pages over what the directory holds in memory, newest first. */
final class Pages {
    private Pages() {}

    /** {@code rows} are in order already, and start after the cursor. */
    static <T> Page<T> of(Stream<T> rows, Function<T, Long> seq, Page.Request page) {
        return page.of(rows.limit(page.rows()).toList(), row -> new Page.Cursor(0, seq.apply(row)));
    }

    static <T> Page<T> sorting(Stream<T> rows, Function<T, Long> seq, Page.Request page) {
        return of(
                rows.filter(row -> seq.apply(row) < page.after().seq())
                        .sorted(Comparator.comparing(seq).reversed()),
                seq,
                page);
    }
}
