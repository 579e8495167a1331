package com.veni.webhooks.dispatch;

import static java.util.Objects.requireNonNull;

import com.veni.webhooks.core.delivery.Job;
import com.veni.webhooks.core.delivery.Policy;
import com.veni.webhooks.core.registry.Subscription;
import com.veni.webhooks.core.registry.SubscriptionSettings;
import com.veni.webhooks.store.DeliveryQueue;
import com.veni.webhooks.store.Directory;
import com.veni.webhooks.store.Store;
import com.veni.webhooks.store.queue.ClaimDue;
import com.veni.webhooks.store.queue.Due;
import com.veni.webhooks.store.queue.SetAside;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Decides which subscription sends next. The store holds the queue; a lane only knows when to ask it for more.
 * Lives on the loop.
 */
final class Lanes {
    /** Bounds how long one claim holds the writer and then the loop. */
    private static final int CLAIM_SLOTS = 128;

    private static final int RETRY_MS = 250;
    /** An idle lane is kept this long for the width that it has earned. */
    private static final int LINGER_MS = 60_000;

    private final Loop loop;
    private final DeliveryQueue queue;
    private final Directory directory;
    private final Policy policy;
    private final Clock clock;
    private final Territory territory;
    private final BiConsumer<Job, Slot> start;
    private final Capacity capacity = new Capacity();
    private final Map<Long, Lane> lanes = new HashMap<>();
    private final TreeSet<Lane> sleeping = new TreeSet<>(
            Comparator.<Lane>comparingLong(lane -> lane.wakeAt).thenComparingLong(lane -> lane.subscription));
    private final Set<Lane> ready = new LinkedHashSet<>();
    private final Set<Lane> readyButDoubtful = new LinkedHashSet<>();
    private final Set<Lane> closing = new LinkedHashSet<>();
    private boolean claiming;
    private boolean settingAside;
    private boolean pumpQueued;
    private long sweptAt;

    Lanes(Loop loop, Store store, Policy policy, Clock clock, Territory territory, BiConsumer<Job, Slot> start) {
        this.loop = loop;
        this.queue = store.queue();
        this.directory = store.directory();
        this.policy = policy;
        this.clock = clock;
        this.territory = territory;
        this.start = start;
    }

    /** A place for a new event to be sent from as soon as it is stored; null if it must wait in the store. */
    @Nullable
    Slot reserve(Subscription subscription, int bytes, long node, long now) {
        if (!subscription.active() || !territory.includes(subscription.seq())) {
            return null;
        }
        Lane lane = lane(subscription.seq(), now);
        SubscriptionSettings settings = subscription.settings();
        if (!lane.admitsFresh(settings, policy.concurrency(settings), now)
                || capacity.room(doubtful(lane) ? Capacity.Share.DOUBTFUL : Capacity.Share.FRESH) <= 0) {
            return null;
        }
        lane.busy++;
        lane.fresh++;
        capacity.add(1, bytes);
        return new Slot(lane, node, bytes, true);
    }

    void free(Slot slot) {
        Lane lane = slot.lane();
        lane.busy--;
        lane.fresh -= slot.fresh() ? 1 : 0;
        capacity.add(-1, -slot.bytes());
        consider(lane);
    }

    /** The store has a delivery for the subscription that falls due at that time. */
    void wake(long subscription, long dueAt) {
        Lane lane = lane(subscription, clock.millis());
        lane.liveDue = Math.min(lane.liveDue, dueAt);
        consider(lane);
    }

    /** The subscription changed, which may let its lane go on or close it. */
    void reconsider(long subscription) {
        Lane lane = lanes.get(subscription);
        if (lane != null) {
            consider(lane);
        }
    }

    void pause(long subscription, long until) {
        Lane lane = lane(subscription, clock.millis());
        lane.pausedUntil = until;
        consider(lane);
    }

    /** The clock was set back. */
    void rewind() {
        long now = clock.millis();
        lanes.values().forEach(lane -> lane.rewind(now));
    }

    void tick() {
        long now = clock.millis();
        while (!sleeping.isEmpty() && sleeping.first().wakeAt <= now) {
            Lane lane = sleeping.first();
            sleep(lane, Due.NEVER);
            consider(lane);
        }
        if (Math.abs(now - sweptAt) > LINGER_MS / 4) {
            sweptAt = now;
            lanes.values().removeIf(lane -> forget(lane, now));
        }
        pump();
    }

    boolean idle() {
        return capacity.idle() && !settingAside;
    }

    private Lane lane(long subscription, long now) {
        Lane lane = lanes.computeIfAbsent(subscription, Lane::new);
        lane.usedAt = now;
        return lane;
    }

    private boolean forget(Lane lane, long now) {
        boolean unused = lane.busy == 0 && !lane.querying && now - lane.usedAt > LINGER_MS;
        if (!unused || (lane.hasWaiting() && territory.includes(lane.subscription))) {
            return false;
        }
        sleep(lane, Due.NEVER);
        List.of(ready, readyButDoubtful, closing).forEach(line -> line.remove(lane));
        return true;
    }

    /** A lane that nothing is known of gets its first attempt on trust. */
    private static boolean doubtful(Lane lane) {
        return lane.standing == Lane.Standing.FAILING || (lane.standing == Lane.Standing.UNKNOWN && lane.busy > 0);
    }

    /** Null if the lane has nothing to ask the store for, or is not this node's to run. */
    private @Nullable Subscription runnable(Lane lane) {
        return lane.hasWaiting() && !lane.querying && territory.includes(lane.subscription)
                ? directory.subscription(lane.subscription)
                : null;
    }

    /** Puts the lane in the line where it belongs. It may be left in others, and is checked again when its turn comes. */
    private void consider(Lane lane) {
        Subscription subscription = runnable(lane);
        if (subscription == null) {
            return;
        }
        long at = subscription.active() ? lane.readyAt() : lane.pausedUntil;
        if (at > clock.millis()) {
            sleep(lane, at);
            return;
        }
        (!subscription.active() ? closing : doubtful(lane) ? readyButDoubtful : ready).add(lane);
        if (!pumpQueued) {
            // Queued, so that the lanes woken by one commit share one claim.
            pumpQueued = true;
            loop.execute(() -> {
                pumpQueued = false;
                pump();
            });
        }
    }

    private void sleep(Lane lane, long until) {
        if (lane.wakeAt != until) {
            sleeping.remove(lane);
            lane.wakeAt = until;
            if (until < Due.PARKED) {
                sleeping.add(lane);
            }
        }
    }

    private void pump() {
        if (!claiming && !(ready.isEmpty() && readyButDoubtful.isEmpty())) {
            claim(clock.millis());
        }
        while (!settingAside && !closing.isEmpty()) {
            setAside(takeFirst(closing));
        }
    }

    private static Lane takeFirst(Set<Lane> line) {
        Lane lane = line.iterator().next();
        line.remove(lane);
        return lane;
    }

    private void claim(long now) {
        long node = territory.node();
        List<ClaimDue.Want> wants = new ArrayList<>();
        int slots =
                gather(readyButDoubtful, Capacity.Share.DOUBTFUL, CLAIM_SLOTS / (ready.isEmpty() ? 1 : 4), now, wants);
        gather(ready, Capacity.Share.BACKLOG, CLAIM_SLOTS - slots, now, wants);
        if (wants.isEmpty()) {
            return;
        }
        claiming = true;
        loop.after(
                queue.claim(new ClaimDue.Request(node, now, wants, capacity.bytesPerClaim())),
                found -> claimed(found, node),
                failure -> {
                    long retryAt = clock.millis() + RETRY_MS;
                    claimed(
                            wants.stream()
                                    .map(want -> ClaimDue.Found.nothingUntil(want, retryAt))
                                    .toList(),
                            node);
                });
    }

    /** Takes lanes from the line, and slots for them, until {@code most} slots or the share is used up. */
    private int gather(Set<Lane> line, Capacity.Share share, int most, long now, List<ClaimDue.Want> wants) {
        int slots = 0;
        int rows = 0;
        while (!line.isEmpty() && rows < most && capacity.room(share) > 0) {
            Lane lane = takeFirst(line);
            Subscription subscription = runnable(lane);
            if (subscription == null || !subscription.active() || lane.readyAt() > now) {
                consider(lane);
                continue;
            }
            SubscriptionSettings settings = subscription.settings();
            int room = capacity.room(lane.standing == Lane.Standing.WORKING ? share : Capacity.Share.DOUBTFUL);
            int wanted = Math.min(
                    lane.wanted(settings, policy.concurrency(settings), policy.rateLimit(settings), now),
                    Math.max(1, room));
            if (wanted > 0) {
                wants.add(new ClaimDue.Want(lane.subscription, wanted, lane.lookAhead(), settings.ordered()));
                lane.busy += wanted;
                capacity.add(wanted, 0);
                beginQuery(lane);
                slots += wanted;
                rows += wanted + lane.lookAhead();
            }
        }
        return slots;
    }

    /** What the lane knew is replaced by the answer, and by whatever wakes it meanwhile. */
    private static void beginQuery(Lane lane) {
        lane.querying = true;
        lane.liveDue = Due.NEVER;
        lane.background = false;
    }

    private void claimed(List<ClaimDue.Found> results, long node) {
        long now = clock.millis();
        claiming = false;
        List<Lane> served = new ArrayList<>();
        for (ClaimDue.Found found : results) {
            Lane lane = lane(found.want().subscription(), now);
            int unused = found.want().slots() - found.jobs().size();
            lane.querying = false;
            lane.busy -= unused;
            capacity.add(-unused, 0);
            lane.found(found);
            lane.useTurns(
                    policy.rateLimit(requireNonNull(directory.subscription(lane.subscription))
                            .settings()),
                    found.jobs().size(),
                    now);
            for (Job job : found.jobs()) {
                capacity.add(0, job.bytes());
                start.accept(job, new Slot(lane, node, job.bytes(), false));
            }
            // Those that the claim had no bytes left for go first next time.
            if (found.jobs().isEmpty()) {
                consider(lane);
            } else {
                served.add(lane);
            }
        }
        served.forEach(this::consider);
        pump();
    }

    private void setAside(Lane lane) {
        if (runnable(lane) == null) {
            return;
        }
        settingAside = true;
        beginQuery(lane);
        loop.after(
                queue.setAside(lane.subscription, clock.millis()),
                result -> wasSetAside(lane, result != SetAside.Result.DONE, 0),
                failure -> wasSetAside(lane, true, clock.millis() + RETRY_MS));
    }

    private void wasSetAside(Lane lane, boolean anyLeft, long pausedUntil) {
        settingAside = false;
        lane.querying = false;
        lane.liveDue = anyLeft ? 0 : lane.liveDue;
        lane.pausedUntil = pausedUntil;
        consider(lane);
        pump();
    }
}
