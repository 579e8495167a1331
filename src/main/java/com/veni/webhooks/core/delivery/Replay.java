package com.veni.webhooks.core.delivery;

import com.veni.webhooks.core.registry.Subscription;
import org.jspecify.annotations.Nullable;

/** The resending of many dead letters, and how far it has come. */
public record Replay(long seq, long subscription, long startedAt, long total, long done, boolean finished) {

    /**
     * Which of a subscription's dead letters are meant.
     *
     * @param exhaustedSince those exhausted earlier are meant only if they were set aside by a disable
     * @param skipExposed leaves out those whose request may have left
     */
    public record Scope(
            long subscription, long from, long to, @Nullable String event, long exhaustedSince, boolean skipExposed) {

        public static Scope matching(Subscription subscription, DeliveryFilter filter) {
            return new Scope(
                    subscription.seq(),
                    filter.fromMillis(),
                    filter.toMillis(),
                    filter.event(),
                    0,
                    subscription.settings().atMostOnce());
        }

        /** What a receiver missed while it was failing and then disabled. */
        public static Scope missedBy(Subscription subscription) {
            Subscription.Disabled disabled = subscription.disabled();
            long since = disabled == null ? Long.MAX_VALUE : disabled.failingSince();
            return new Scope(
                    subscription.seq(),
                    0,
                    Long.MAX_VALUE,
                    null,
                    since,
                    subscription.settings().atMostOnce());
        }
    }
}
