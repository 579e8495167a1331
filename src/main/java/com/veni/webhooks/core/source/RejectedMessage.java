package com.veni.webhooks.core.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.UUID;

/** A message that was set aside. In a list, its body is only the first {@link #EXCERPT_BYTES}. */
public record RejectedMessage(long seq, UUID id, long rejectedAt, Reason reason, Message message) {
    public static final int EXCERPT_BYTES = 4096;

    /** The body for showing; bytes that are not UTF-8 become U+FFFD. */
    public String text() {
        return new String(message.body(), UTF_8);
    }

    /** Whether the body here is less than the whole. */
    public boolean truncated() {
        return message.body().length < message.bytes();
    }
}
