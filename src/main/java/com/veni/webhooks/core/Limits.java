package com.veni.webhooks.core;

/** The stated limits. Past one, a request is refused at once. */
public final class Limits {
    public static final int EVENT_BYTES = 1 << 20;
    public static final int BATCH_BYTES = 16 << 20;
    public static final int BATCH_EVENTS = 1000;
    public static final int JSON_DEPTH = 128;
    /** For every request that does not publish. */
    public static final int REQUEST_BYTES = 256 << 10;

    public static final int SUBSCRIPTIONS_PER_OWNER = 50;
    public static final int EVENTS_PER_SUBSCRIPTION = 200;
    /** Each adds a signature to one header, and receivers limit the size of headers. */
    public static final int LIVE_SECRETS = 20;
    /** For ids, names, references and keys. */
    public static final int SHORT_TEXT = 255;

    public static final int LONG_TEXT = 1000;
    public static final int PAGE = 250;

    /** Not a limit on callers: JSON up to this size is read on the event loop, and more on a worker. */
    public static final int QUICK_BYTES = 128 << 10;

    /** Nor is this: a source ends a batch once it has this many bytes. */
    public static final int SOURCE_BATCH_BYTES = 2 << 20;

    private Limits() {}
}
