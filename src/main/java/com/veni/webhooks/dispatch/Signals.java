package com.veni.webhooks.dispatch;

import com.veni.webhooks.store.Leases;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** Carries "this subscription has work" to the node that runs its lane. */
final class Signals {
    private final Leases leases;
    private final BlockingQueue<Long> outgoing = new LinkedBlockingQueue<>();
    private final Set<Long> queued = ConcurrentHashMap.newKeySet();

    Signals(Leases leases) {
        this.leases = leases;
    }

    void send(long subscription) {
        if (leases.shared() && queued.add(subscription)) {
            outgoing.add(subscription);
        }
    }

    /** Waits a moment for signals to send. Those that gather during one send share the next. */
    void sendQueued() throws InterruptedException {
        Long first = outgoing.poll(250, TimeUnit.MILLISECONDS);
        if (first != null) {
            List<Long> batch = new ArrayList<>(List.of(first));
            outgoing.drainTo(batch);
            batch.forEach(queued::remove);
            leases.signal(batch);
        }
    }
}
