package com.veni.webhooks.dispatch;

import com.veni.webhooks.core.AttemptError;
import com.veni.webhooks.core.Exchange;
import com.veni.webhooks.core.Futures;
import com.veni.webhooks.core.delivery.Attempt;
import com.veni.webhooks.core.delivery.Claim;
import com.veni.webhooks.core.delivery.Next;
import com.veni.webhooks.core.registry.Subscription;
import com.veni.webhooks.store.DeliveryQueue;
import com.veni.webhooks.store.Leases;
import com.veni.webhooks.store.Store;
import com.veni.webhooks.store.queue.ClaimRows;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Holds memory to the store: opens newly leased partitions, ends the claims that nobody will finish, and wakes every
 * lane that has something waiting. It is how work is found after a start, and the net under every lost signal.
 */
final class Survey {
    private static final long PERIOD_NANOS = TimeUnit.SECONDS.toNanos(3);
    private static final Exchange CUT_OFF = new Exchange(null, AttemptError.INTERRUPTED, null, null, true);

    private final Loop loop;
    private final Store store;
    private final Supplier<Tenure> tenure;
    private final Territory territory;
    private final Lanes lanes;
    private final Outcomes outcomes;
    private long surveyedAt = System.nanoTime() - PERIOD_NANOS;
    private Tenure previous = Tenure.NONE;
    private long justGained;
    private long gainedAt;

    Survey(Loop loop, Store store, Supplier<Tenure> tenure, Territory territory, Lanes lanes, Outcomes outcomes) {
        this.loop = loop;
        this.store = store;
        this.tenure = tenure;
        this.territory = territory;
        this.lanes = lanes;
        this.outcomes = outcomes;
    }

    void runOnce() {
        Tenure now = tenure.get();
        long started = System.nanoTime();
        boolean current = Futures.await(CompletableFuture.supplyAsync(() -> territory.surveyed(now), loop));
        if (current && started - surveyedAt < PERIOD_NANOS) {
            return;
        }
        // Asked for on the loop and answered there, so that it agrees exactly with the claims that are in hand.
        List<ClaimRows.InFlight> others = Futures.await(loop.call(
                () -> store.queue().inFlight().thenApplyAsync(claims -> sort(claims, now), loop)));
        // Read after the claims: a node that had one then and is not a member now is gone for good.
        Set<Long> alive = others.isEmpty()
                ? Set.of()
                : store.leases().members().stream().map(Leases.Member::id).collect(Collectors.toSet());
        List<DeliveryQueue.Waiting> waiting = store.queue().waiting();
        loop.execute(() -> {
            for (ClaimRows.InFlight claim : others) {
                if (!alive.contains(claim.node()) && outcomes.expect(claim.job().claim())) {
                    outcomes.attempted(claim.job(), null, new Attempt(claim.since(), 0, CUT_OFF, null, null));
                }
            }
            for (DeliveryQueue.Waiting lane : waiting) {
                if (now.covers(lane.subscription())) {
                    lanes.wake(lane.subscription(), lane.firstDue());
                }
            }
        });
        surveyedAt = started;
    }

    /** Returns other nodes' claims in this node's partitions. */
    private List<ClaimRows.InFlight> sort(List<ClaimRows.InFlight> claims, Tenure now) {
        List<ClaimRows.InFlight> others = new ArrayList<>();
        for (ClaimRows.InFlight found : claims) {
            Claim claim = found.job().claim();
            if (store.directory().subscription(claim.subscription()) == null) {
                // Made on another node within the last instant; the next survey sees it.
                continue;
            }
            if (found.node() != now.node() && now.covers(claim.subscription())) {
                others.add(found);
            } else if (found.node() == now.node() && outcomes.expect(claim)) {
                // Its commit seemed to fail and did not, so it was never sent.
                outcomes.unattempted(found.job(), null, Next.released(claim, found.since()));
            }
        }
        Stream<Long> inFlight = others.stream().map(found -> found.job().claim().subscription());
        territory.open(now, Stream.concat(inFlight, pacedElsewhere(now)).collect(Collectors.toSet()));
        return others;
    }

    /** The node that had a partition until now may have used up this second's share of a rate limit. */
    private Stream<Long> pacedElsewhere(Tenure now) {
        long gained = now.partitions() & ~(now.node() == previous.node() ? previous.partitions() : 0);
        previous = now;
        if (System.nanoTime() - gainedAt > TimeUnit.SECONDS.toNanos(1)) {
            justGained = 0;
        }
        if (gained != 0 && store.leases().shared()) {
            justGained |= gained;
            gainedAt = System.nanoTime();
        }
        return justGained == 0
                ? Stream.empty()
                : store.directory()
                        .subscriptions(Long.MAX_VALUE)
                        .filter(subscription -> subscription.settings().rateLimit() != null)
                        .map(Subscription::seq)
                        .filter(subscription -> (Leases.partitionOf(subscription) & justGained) != 0);
    }
}
