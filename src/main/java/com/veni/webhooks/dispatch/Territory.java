package com.veni.webhooks.dispatch;

import com.veni.webhooks.store.Leases;
import java.util.Set;
import java.util.function.Supplier;

/**
 * The subscriptions that this node runs lanes for. A partition is leased first, and opened once a survey has seen which
 * of its subscriptions still have attempts in flight on another node. Lives on the loop.
 */
final class Territory {
    private final Supplier<Tenure> tenure;
    private long surveyedBy;
    private long surveyed;
    private Set<Long> busyElsewhere = Set.of();

    Territory(Supplier<Tenure> tenure) {
        this.tenure = tenure;
    }

    long node() {
        return surveyedBy;
    }

    boolean includes(long subscription) {
        Tenure now = tenure.get();
        return (now.partitions() & surveyed & Leases.partitionOf(subscription)) != 0
                && now.standsFor(surveyedBy)
                && (busyElsewhere.isEmpty() || !busyElsewhere.contains(subscription));
    }

    /** Only one node sends for a subscription at a time, which keeps its order, limits and failure count exact. */
    void open(Tenure atSurvey, Set<Long> busyElsewhere) {
        this.surveyedBy = atSurvey.node();
        this.surveyed = atSurvey.partitions();
        this.busyElsewhere = busyElsewhere;
        dropSurrendered();
    }

    /** A partition that comes back needs a new survey. */
    void dropSurrendered() {
        surveyed &= tenure.get().partitions();
    }

    boolean surveyed(Tenure now) {
        return surveyedBy == now.node() && surveyed == now.partitions() && busyElsewhere.isEmpty();
    }
}
