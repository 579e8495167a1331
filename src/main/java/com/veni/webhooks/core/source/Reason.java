package com.veni.webhooks.core.source;

import com.google.common.base.CharMatcher;
import com.veni.webhooks.core.Limits;
import com.veni.webhooks.core.Refusal;
import com.veni.webhooks.core.Texts;
import org.jspecify.annotations.Nullable;

/** Why a message was refused: what {@code POST /events} would have answered. */
public record Reason(int status, @Nullable String field, String detail) {
    public static Reason of(Refusal refusal) {
        String field = refusal.field();
        return new Reason(refusal.kind().status, field == null ? null : storable(field), storable(refusal.detail()));
    }

    /** The field and the detail in one line. */
    public String text() {
        return field == null ? detail : field + ": " + detail;
    }

    /** A refusal may quote the message, and PostgreSQL cannot store a NUL. */
    private static String storable(String text) {
        return CharMatcher.javaIsoControl().replaceFrom(Texts.shorten(text, Limits.LONG_TEXT), '\uFFFD');
    }
}
