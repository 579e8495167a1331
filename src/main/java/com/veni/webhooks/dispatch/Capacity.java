package com.veni.webhooks.dispatch;

/** The sockets and the memory that attempts may hold, over all lanes. */
final class Capacity {
    private static final int ATTEMPTS = 8192;

    /** How much of the whole may be in use for a kind of work to be let in. */
    enum Share {
        /** Lanes that are not known to work, so that dead receivers can never hold everything. */
        DOUBTFUL(0.5),
        BACKLOG(0.8),
        FRESH(1);

        private final double part;

        Share(double part) {
            this.part = part;
        }
    }

    // A payload in flight is in memory up to three times: as read, as a body, and in the socket's buffer.
    private final long mostBytes = Math.min(256 << 20, Runtime.getRuntime().maxMemory() / 8);
    private int attempts;
    private long bytes;

    int room(Share share) {
        return bytes >= mostBytes * share.part ? 0 : (int) (ATTEMPTS * share.part) - attempts;
    }

    /** Sizes are not known before a claim, so each may add only a small part of the whole. */
    long bytesPerClaim() {
        return Math.min(4 << 20, mostBytes / 8);
    }

    void add(int moreAttempts, long moreBytes) {
        attempts += moreAttempts;
        bytes += moreBytes;
    }

    boolean idle() {
        return attempts == 0;
    }
}
