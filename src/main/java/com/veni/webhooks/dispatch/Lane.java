package com.veni.webhooks.dispatch;

import com.veni.webhooks.core.registry.SubscriptionSettings;
import com.veni.webhooks.store.queue.ClaimDue;
import com.veni.webhooks.store.queue.Due;
import org.jspecify.annotations.Nullable;

/** What is kept in memory of one subscription's traffic: how much is in flight, and when the store has more. */
final class Lane {
    private static final int FIRST_WIDTH = 4;
    /** Not one, so that a single event that hangs its receiver does not hold up the rest. */
    private static final int LEAST_WIDTH = 2;

    private static final int MOST_LOOK_AHEAD = 512;
    /** Turns that were missed by this much can be made up, since lanes wake on a tick. */
    private static final int PACE_SLACK_MS = 30;
    /** A little over a second and the slack, so that no second ever holds more than the rate. */
    private static final double PACE_PERIOD_MS = 1040;

    enum Standing {
        UNKNOWN,
        WORKING,
        FAILING
    }

    final long subscription;
    Standing standing = Standing.UNKNOWN;
    /** Slots that are taken, and how many of those by events that never waited. */
    int busy;

    int fresh;
    long liveDue = Due.NEVER;
    boolean background;
    /** A claim or a setting-aside is on its way. */
    boolean querying;

    long pausedUntil;
    /** Its place among the sleeping lanes; not to be changed while it is among them. */
    long wakeAt = Due.NEVER;

    long usedAt;
    private int width;
    private int appetite = FIRST_WIDTH;
    private int lookAhead;
    private double nextTurn;

    Lane(long subscription) {
        this.subscription = subscription;
    }

    boolean hasWaiting() {
        return liveDue != Due.NEVER || background;
    }

    /** The first moment at which a claim could find something and be allowed to send it. */
    long readyAt() {
        return Math.max(Math.max(background ? 0 : liveDue, pausedUntil), (long) Math.ceil(nextTurn));
    }

    /** A subscription that states its concurrency has it from the start. */
    private int width(SubscriptionSettings settings, int most) {
        if (width == 0) {
            width = settings.maxConcurrency() == null ? FIRST_WIDTH : most;
        }
        width = Math.min(width, most);
        return width;
    }

    /** While older work is due, new events get a quarter of the lane: they stay fast, and the backlog still drains. */
    boolean admitsFresh(SubscriptionSettings settings, int most, long now) {
        int lane = width(settings, most);
        boolean backlog = liveDue <= now || querying;
        // Turns that were taken before a slow commit would all be used at once after it.
        if (busy >= lane || pausedUntil > now || settings.rateLimit() != null) {
            return false;
        }
        return !backlog || fresh < (lane + 1) / 4;
    }

    /** How many deliveries to claim from the store now. */
    int wanted(SubscriptionSettings settings, int most, @Nullable Integer rate, long now) {
        int lane = width(settings, most);
        int keptForFresh =
                settings.maxConcurrency() == null && !settings.ordered() && lane > FIRST_WIDTH ? lane / 4 : 0;
        int room = Math.min(appetite, lane - busy - Math.max(0, keptForFresh - fresh));
        if (rate == null) {
            return room;
        }
        return nextTurn > now ? 0 : Math.min(room, 1 + (int) ((now - earliestTurn(now)) * rate / PACE_PERIOD_MS));
    }

    int lookAhead() {
        return lookAhead;
    }

    void useTurns(@Nullable Integer rate, int turns, long now) {
        nextTurn = rate == null ? 0 : earliestTurn(now) + turns * PACE_PERIOD_MS / rate;
    }

    void rewind(long now) {
        nextTurn = Math.min(nextTurn, now + PACE_PERIOD_MS);
        pausedUntil = pausedUntil == Due.NEVER ? Due.NEVER : 0;
    }

    private double earliestTurn(long now) {
        return Math.max(nextTurn, (double) (now - PACE_SLACK_MS));
    }

    /** Learns from a claim how much to ask for next time, and how far to look past keys that are held up. */
    void found(ClaimDue.Found found) {
        int got = found.jobs().size();
        boolean filled = got == found.want().slots();
        appetite = Math.max(FIRST_WIDTH, filled ? Math.max(appetite, 2 * got) : 2 * got);
        lookAhead = found.parked() > 0 && !filled ? Math.min(MOST_LOOK_AHEAD, 2 * lookAhead + 8) : lookAhead / 2;
        liveDue = Math.min(liveDue, found.liveDue());
        background = found.background();
    }

    void succeeded() {
        standing = Standing.WORKING;
        width++;
    }

    void failed() {
        standing = Standing.FAILING;
        width = Math.max(LEAST_WIDTH, width / 2);
    }
}
