package com.veni.webhooks.dispatch;

import com.veni.webhooks.store.Leases;
import com.veni.webhooks.store.Store;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps this node's lease, and its even share of the partitions. No node leads: each works out its own share. */
final class Membership {
    private static final Logger LOG = LoggerFactory.getLogger(Membership.class);
    static final Duration PERIOD = Duration.ofMillis(500);
    private static final long TRUSTED_NANOS = Leases.TERM.minusSeconds(1).toNanos();
    /** After an outage every lease has run out. This long gives the other nodes time to renew theirs. */
    private static final long GRACE_NANOS = TimeUnit.SECONDS.toNanos(3);

    private final Store store;
    private final Leases leases;
    private final ClusterClock clock;
    private final String name;
    private final Runnable beforeRelease;
    private volatile Tenure tenure = Tenure.NONE;
    private volatile boolean leaving;
    private long node;
    private long renewedAt = System.nanoTime();
    private long steadySince = renewedAt;

    /** @param beforeRelease returns once no claim is on its way for a partition that the tenure no longer has */
    Membership(Store store, ClusterClock clock, String name, Runnable beforeRelease) {
        this.store = store;
        this.leases = store.leases();
        this.clock = clock;
        this.name = name;
        this.beforeRelease = beforeRelease;
    }

    Tenure tenure() {
        return tenure;
    }

    synchronized void runOnce() {
        long asked = System.nanoTime();
        Leases.Renewal renewal = leases.renew(node, leaving);
        if (leases.shared()) {
            clock.correct(renewal);
        }
        if (!renewal.held() || node == 0) {
            join();
        }
        steadySince = System.nanoTime() - renewedAt > GRACE_NANOS / 2 ? asked : steadySince;
        renewedAt = asked;
        if (asked - steadySince > GRACE_NANOS) {
            leases.endExpired();
        }
        balance(asked + (leases.shared() ? TRUSTED_NANOS : Long.MAX_VALUE / 2));
    }

    private void join() {
        if (node != 0) {
            LOG.warn("This node's lease was ended while it was out of reach; it joins again");
        }
        tenure = Tenure.NONE;
        node = new SecureRandom().nextLong(1, Long.MAX_VALUE);
        // First, since a join that seems to fail may have been stored.
        store.actFor(node);
        leases.join(node, name, clock.millis());
    }

    private void balance(long until) {
        List<Leases.Member> members = leases.members();
        long held = heldOf(members);
        int share = leaving ? 0 : shareOf(members);
        long free = ~members.stream().mapToLong(Leases.Member::partitions).reduce(0, (a, b) -> a | b);
        long wanted = lowest(free, share - Long.bitCount(held));
        if (wanted != 0) {
            leases.acquire(node, wanted);
            held = heldOf(leases.members());
        }
        long kept = lowest(held, share);
        tenure = new Tenure(node, kept, until);
        if (kept != held) {
            beforeRelease.run();
            leases.release(node, held & ~kept);
        }
    }

    private long heldOf(List<Leases.Member> members) {
        return members.stream()
                .filter(member -> member.id() == node)
                .mapToLong(Leases.Member::partitions)
                .sum();
    }

    private int shareOf(List<Leases.Member> members) {
        List<Long> staying = members.stream()
                .filter(member -> !member.leaving())
                .map(Leases.Member::id)
                .toList();
        int rank = staying.indexOf(node);
        return rank < 0 ? 0 : Leases.PARTITIONS / staying.size() + (rank < Leases.PARTITIONS % staying.size() ? 1 : 0);
    }

    private static long lowest(long partitions, int count) {
        long rest = partitions;
        for (int i = 0; i < count; i++) {
            rest &= ~Long.lowestOneBit(rest);
        }
        return partitions & ~rest;
    }

    /** Starts nothing more. The next round hands the partitions over; the lease stays, for the attempts in flight. */
    synchronized void beginLeaving() {
        leaving = true;
        tenure = new Tenure(tenure.node(), 0, tenure.until());
    }

    synchronized void leave() {
        tenure = Tenure.NONE;
        leases.leave(node);
    }
}
