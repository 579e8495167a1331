package com.veni.webhooks.cli.receiver;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Bytes;
import com.veni.webhooks.cli.terminal.Failure;
import com.veni.webhooks.core.Limits;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A request as a receiver got it. Header names are in lower case. */
@SuppressWarnings("ArrayRecordComponent") // never compared or changed
public record Captured(Map<String, String> headers, byte[] body) {
    /** The largest event with its envelope and headers fits well within this. */
    static final int MOST_BYTES = 2 * Limits.EVENT_BYTES;

    private static final Pattern BLANK_LINE = Pattern.compile("\r?\n\r?\n");
    private static final Pattern HEADER = Pattern.compile("^(?:\u00ef\u00bb\u00bf)?([\\w-]+):(.*)$", Pattern.MULTILINE);

    /** Reads headers, a blank line and the body. A request line before them is passed over. */
    static Captured parse(byte[] raw) {
        // One character for each byte, so that positions in the text are positions in the bytes.
        String text = new String(raw, ISO_8859_1);
        Matcher gap = BLANK_LINE.matcher(text);
        if (!gap.find()) {
            throw Failure.usage("This is not a request: headers, a blank line and the body."
                    + " For a body alone, give --timestamp and --signature.");
        }
        Map<String, String> headers = new TreeMap<>();
        HEADER.matcher(text.substring(0, gap.start()))
                .results()
                .forEach(header -> headers.put(
                        header.group(1).toLowerCase(Locale.ROOT),
                        header.group(2).strip()));
        String body = text.substring(gap.end());
        // Editors end a file with a line break, which the stated length shows to be no part of the body.
        String trimmed = body.stripTrailing();
        boolean padded = String.valueOf(trimmed.length()).equals(headers.get("content-length"));
        return new Captured(headers, (padded ? trimmed : body).getBytes(ISO_8859_1));
    }

    /** In the form that {@link #parse} reads. */
    byte[] raw() {
        StringBuilder head = new StringBuilder();
        headers.forEach(
                (name, value) -> head.append(name).append(": ").append(value).append("\r\n"));
        return Bytes.concat(head.append("\r\n").toString().getBytes(ISO_8859_1), body);
    }

    /** One of the service's own headers, such as {@code event}, whatever the brand in its name. Empty if absent. */
    public String header(String name) {
        String prefix = headers.keySet().stream()
                .filter(key -> key.matches("x-.+-signature"))
                .map(key -> key.substring(0, key.length() - "signature".length()))
                .filter(brand -> headers.containsKey(brand + "timestamp"))
                .findFirst()
                .orElse("x-veni-");
        return headers.getOrDefault(prefix + name, "");
    }

    public String text() {
        return new String(body, UTF_8);
    }
}
