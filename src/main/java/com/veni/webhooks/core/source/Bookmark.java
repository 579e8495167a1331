package com.veni.webhooks.core.source;

import com.google.common.primitives.Longs;
import com.veni.webhooks.core.Ids;

/**
 * How far a source has been read. It moves in the commit that stores the events, and only from the place that its
 * reader last saw. So of all who read the same messages (two nodes, or one before and after a crash) exactly one stores
 * them, and a batch that follows a failed one fails too.
 *
 * @param stamp drawn anew at each move, so that no other reader's move can pass for ours
 * @param position in the source's own terms
 */
@SuppressWarnings("ArrayRecordComponent") // never compared or changed
public record Bookmark(String name, long stamp, byte[] position) {
    public static final long UNREAD = 0;

    public record Move(Bookmark from, Bookmark to) {}

    public static Bookmark unread(String name) {
        return new Bookmark(name, UNREAD, new byte[0]);
    }

    public boolean isUnread() {
        return stamp == UNREAD;
    }

    public Move moveTo(byte[] next) {
        return new Move(this, new Bookmark(name, Longs.fromByteArray(Ids.randomBytes(Long.BYTES)) | 1, next));
    }
}
