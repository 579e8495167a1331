package com.veni.webhooks.store;

import java.time.Duration;
import java.util.Collection;
import java.util.List;

/** Which nodes are alive, and which of them sends for which partition. A set of partitions is a bit mask. */
public interface Leases {
    int PARTITIONS = Long.SIZE;
    /** With the renewal period and the survey that follows, a dead node's work moves within 15 s. */
    Duration TERM = Duration.ofSeconds(10);

    record Member(long id, String name, long startedAt, boolean leaving, long partitions) {}

    /** @param clockOrigin the database's time less {@link #steadyMillis}, give or take the uncertainty */
    record Renewal(boolean held, long clockOrigin, long uncertainty) {}

    /** A clock that nobody can set. */
    static long steadyMillis() {
        return System.nanoTime() / 1_000_000;
    }

    /** Numbers are dealt in patterns, such as every other one, which the multiplication breaks up. */
    static long partitionOf(long subscription) {
        return 1L << ((subscription * 0x9E3779B97F4A7C15L) >>> 58);
    }

    /** Whether other nodes may share the database. If not, the lease never ends. */
    boolean shared();

    void join(long node, String name, long now);

    /** A lease that has run out is still held until another node ends it. */
    Renewal renew(long node, boolean leaving);

    /** Ends the leases that have run out on the database's clock, which frees their partitions. */
    void endExpired();

    /** Oldest first. */
    List<Member> members();

    /** Takes those of the partitions that are free. */
    void acquire(long node, long partitions);

    void release(long node, long partitions);

    void leave(long node);

    /** Tells the other nodes that these subscriptions have work. It may be lost; a slow poll backs it up. */
    void signal(Collection<Long> subscriptions);

    /** Waits a moment for signals. */
    List<Long> signals();

    void close();
}
