package com.veni.webhooks.dispatch;

import com.veni.webhooks.core.delivery.Dispatch;
import com.veni.webhooks.core.delivery.Replay;
import com.veni.webhooks.store.DeliveryQueue;
import java.time.Clock;
import java.util.function.BooleanSupplier;

/** Carries on with the replays of this node's subscriptions, a batch of each in turn. */
final class Replayer {
    private final DeliveryQueue queue;
    private final Dispatch dispatch;
    private final Clock clock;
    private final BooleanSupplier goOn;

    Replayer(DeliveryQueue queue, Dispatch dispatch, Clock clock, BooleanSupplier goOn) {
        this.queue = queue;
        this.dispatch = dispatch;
        this.clock = clock;
        this.goOn = goOn;
    }

    void runOnce() {
        boolean more = true;
        while (more && goOn.getAsBoolean()) {
            more = false;
            for (Replay replay : queue.openReplays()) {
                if (dispatch.owns(replay.subscription())) {
                    more |= queue.advance(replay, clock.millis());
                    dispatch.wake(replay.subscription());
                }
            }
        }
    }
}
