package com.veni.webhooks.core.event;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import com.networknt.schema.regex.RegularExpression;
import com.networknt.schema.regex.RegularExpressions;

/** Runs a schema's patterns on RE2, whose time grows only with the length of the text. Java's own can take years. */
final class SchemaPatterns {
    /** Every escape is matched, so that an escaped backslash is not taken for the start of one. */
    private static final java.util.regex.Pattern ESCAPE =
            java.util.regex.Pattern.compile("\\\\(?:u(\\p{XDigit}{4})|.)");

    private SchemaPatterns() {}

    static RegularExpression compile(String pattern) {
        try {
            Pattern compiled = Pattern.compile(inRe2Spelling(pattern));
            return text -> compiled.matcher(text).find();
        } catch (PatternSyntaxException e) {
            throw new IllegalArgumentException(
                    "patterns have no look-around, back-reference or count over 1000; " + e.getMessage(), e);
        }
    }

    private static String inRe2Spelling(String pattern) {
        return ESCAPE.matcher(RegularExpressions.replaceLongformCharacterProperties(pattern))
                .replaceAll(escape -> escape.group(1) == null ? "$0" : "\\\\x{$1}");
    }
}
