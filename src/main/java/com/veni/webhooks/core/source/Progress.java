package com.veni.webhooks.core.source;

import java.util.List;

/**
 * What a commit records of its messages besides their events.
 *
 * @param rejected the messages to set aside
 * @param retried the numbers of the rejected messages that have now become events
 */
public record Progress(List<Bookmark.Move> moves, List<Rejection> rejected, List<Long> retried) {
    public static final Progress NONE = new Progress(List.of(), List.of(), List.of());

    public record Rejection(Message message, Reason reason, long at) {}

    /** Someone else has taken these messages. Nothing was stored. */
    public static final class Overtaken extends RuntimeException {
        public Overtaken() {
            super(null, null, false, false);
        }
    }
}
