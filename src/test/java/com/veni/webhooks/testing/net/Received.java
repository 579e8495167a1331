package com.veni.webhooks.testing.net;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;

/**
 * One request as it came over the wire.
 *
 * @param connection counts a server's connections from 1
 * @param turn counts that connection's requests from 1
 */
@SuppressWarnings("ArrayRecordComponent")
public record Received(String method, String target, List<String> headerLines, byte[] body, int connection, int turn) {
    /** Null if there is no such header. */
    public String header(String name) {
        return headerLines.stream()
                .filter(line -> line.regionMatches(true, 0, name + ":", 0, name.length() + 1))
                .map(line -> line.substring(name.length() + 1).strip())
                .findFirst()
                .orElse(null);
    }

    public String text() {
        return new String(body, UTF_8);
    }
}
