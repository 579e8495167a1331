package com.veni.webhooks.core;

import com.google.common.base.Ascii;
import java.util.Arrays;
import java.util.Collection;
import java.util.Locale;
import java.util.stream.Collectors;

/** Rules for the short texts that people give us. */
public final class Texts {
    private Texts() {}

    /** One line of 1 to {@code max} characters. PostgreSQL can store neither NUL nor half a surrogate pair. */
    public static String line(String field, String text, int max) {
        if (text.isEmpty() || text.length() > max) {
            throw Refusal.invalid(field, "Give 1 to %s characters, not %s.", max, text.length());
        }
        if (!printable(text)) {
            throw Refusal.invalid(field, "Remove the control characters and line breaks.");
        }
        return text;
    }

    public static boolean printable(String text) {
        return text.codePoints()
                .noneMatch(c -> Character.isISOControl(c) || Character.getType(c) == Character.SURROGATE);
    }

    /** Free text of up to {@code max} characters, which may be empty. */
    public static String prose(String field, String text, int max) {
        if (text.length() > max) {
            throw Refusal.invalid(field, "Give at most %s characters, not %s.", max, text.length());
        }
        return text;
    }

    public static String shorten(String text, int max) {
        return Ascii.truncate(text, max, "...");
    }

    /** An enum constant as the API and the database spell it. */
    public static String of(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    public static <E extends Enum<E>> E constant(String field, Class<E> type, String text) {
        for (E constant : type.getEnumConstants()) {
            if (of(constant).equals(text)) {
                return constant;
            }
        }
        String choices = Arrays.stream(type.getEnumConstants()).map(Texts::of).collect(Collectors.joining(", "));
        throw Refusal.invalid(field, "Choose one of: %s.", choices);
    }

    public static Refusal unknownField(String name, Collection<String> known) {
        return Refusal.invalid(shorten(name, 100), "There is no such field. Use: %s.", String.join(", ", known));
    }
}
