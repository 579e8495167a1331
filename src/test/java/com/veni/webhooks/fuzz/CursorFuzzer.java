package com.veni.webhooks.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.veni.webhooks.core.Page;
import com.veni.webhooks.core.Refusal;

/** A cursor is refused, or names a place that can be spelt again. */
public final class CursorFuzzer {
    private CursorFuzzer() {}

    public static void fuzzerTestOneInput(byte[] input) {
        Page.Cursor cursor;
        try {
            cursor = Page.Cursor.parse(new String(input, UTF_8));
        } catch (Refusal refusal) {
            assertThat(refusal.field()).isEqualTo("cursor");
            return;
        }
        assertThat(Page.Cursor.parse(cursor.text())).isEqualTo(cursor);
    }
}
