package com.veni.webhooks.core.source;

/**
 * How far a source has been read. It moves in the commit that stores the events, and only from the turn before, so of
 * all who read the same messages (two nodes, or one before and after a crash) exactly one stores them.
 *
 * @param turn how often it has moved; 0 if nothing was ever read
 * @param position in the source's own terms
 */
@SuppressWarnings("ArrayRecordComponent") // never compared or changed
public record Bookmark(String name, long turn, byte[] position) {
    public static Bookmark unread(String name) {
        return new Bookmark(name, 0, new byte[0]);
    }

    public Bookmark movedTo(byte[] next) {
        return new Bookmark(name, turn + 1, next);
    }
}
