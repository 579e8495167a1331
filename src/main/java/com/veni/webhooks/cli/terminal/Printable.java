package com.veni.webhooks.cli.terminal;

import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Makes other people's text safe for a terminal, which would obey the control characters in it. */
public final class Printable {
    // C0 and C1 controls, line separators, and the marks that reorder the text around them.
    private static final Pattern UNSAFE = Pattern.compile("[\\p{Cc}\\u2028-\\u202e\\u2066-\\u2069]");

    private Printable() {}

    /** The escapes are JSON's, so compact JSON keeps its meaning. */
    public static String line(String text) {
        return UNSAFE.matcher(text)
                .replaceAll(
                        found -> Matcher.quoteReplacement(escape(found.group().charAt(0))));
    }

    private static String escape(char unsafe) {
        return switch (unsafe) {
            case '\n' -> "\\n";
            case '\r' -> "\\r";
            case '\t' -> "\\t";
            default -> "\\u" + HexFormat.of().toHexDigits(unsafe);
        };
    }
}
