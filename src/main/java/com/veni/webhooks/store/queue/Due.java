package com.veni.webhooks.store.queue;

/** The values of {@code due_at} that are not times. */
public final class Due {
    /** Replayed: sent when the lane has no live work due. */
    public static final long BACKGROUND = 0;
    /** Behind an earlier delivery of its ordering key, whose end makes it due. */
    public static final long PARKED = Long.MAX_VALUE - 1;
    /** Never stored: a lane with nothing waiting. */
    public static final long NEVER = Long.MAX_VALUE;

    private Due() {}
}
