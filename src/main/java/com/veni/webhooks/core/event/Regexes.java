package com.veni.webhooks.core.event;

import com.google.re2j.PatternSyntaxException;
import com.networknt.schema.regex.RegularExpression;
import com.networknt.schema.regex.RegularExpressions;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Schemas and filters match on RE2/J, whose time grows only with the length of the text. Compiling needs guards. */
final class Regexes {
    /** Every escape is matched, so that an escaped backslash is not taken for the start of one. */
    private static final Pattern ESCAPE = Pattern.compile("\\\\(?:u(\\p{XDigit}{4})|.)");

    /** A count such as {@code {2,5}}, with what precedes it if that can hold another count. */
    private static final Pattern REPEAT = Pattern.compile("(\\)|\\\\E)?\\{(?:\\d+,)?(\\d+),?}");

    private static final Pattern IGNORES_CASE = Pattern.compile("\\(\\?[msU]*i");

    /** One of U+1C80 to U+1C88, or a range or an escape that may reach them. */
    private static final Pattern OLD_CYRILLIC =
            Pattern.compile("[\\x{1C80}-\\x{1C88}]|-\\\\?[^\\x00-\\x{1C7F}]|\\\\x\\{0*[1-9a-fA-F]\\p{XDigit}{3}");

    private Regexes() {}

    /** From JavaScript's spelling. */
    static RegularExpression forSchema(String pattern) {
        String respelt = ESCAPE.matcher(RegularExpressions.replaceLongformCharacterProperties(pattern))
                .replaceAll(escape -> escape.group(1) == null ? "$0" : "\\\\x{$1}");
        if (foldsForever(respelt)) {
            throw new IllegalArgumentException("a pattern that ignores case may name no range or escape past U+0FFF");
        }
        try {
            var compiled = com.google.re2j.Pattern.compile(respelt);
            return text -> compiled.matcher(text).find();
        } catch (PatternSyntaxException e) {
            throw new IllegalArgumentException(
                    "patterns have no look-around, back-reference or count over 1000; " + e.getMessage(), e);
        }
    }

    /** Nine letters are newer than RE2/J's case tables, and it never stops looking for their other cases. */
    static boolean foldsForever(String pattern) {
        return IGNORES_CASE.matcher(pattern).find()
                && OLD_CYRILLIC.matcher(pattern).find();
    }

    /**
     * At least the size of the pattern with its counts written out. RE2/J writes them out before its limit on size is
     * checked, so that three nested counts would fill the heap.
     */
    static double writtenOut(String pattern) {
        double size = pattern.length();
        double copies = 1;
        for (Matcher repeat = REPEAT.matcher(pattern); repeat.find(); ) {
            double count = Math.max(1, Double.parseDouble(repeat.group(2)));
            if (repeat.group(1) == null) {
                size += count;
            } else {
                copies *= count;
            }
        }
        return size * copies;
    }
}
