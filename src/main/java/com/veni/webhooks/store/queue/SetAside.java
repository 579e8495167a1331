package com.veni.webhooks.store.queue;

import com.veni.webhooks.core.Texts;
import com.veni.webhooks.core.delivery.ExhaustedReason;
import com.veni.webhooks.store.sql.Dialect;
import com.veni.webhooks.store.sql.Tx;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Moves the waiting deliveries of a disabled or deleted subscription to the dead-letter list. */
public final class SetAside {
    private static final int BATCH = 500;

    public enum Result {
        DONE,
        MORE_LEFT,
        /** It was enabled in the meantime. */
        STILL_OPEN
    }

    private SetAside() {}

    /** The lock makes an enable wait for this commit, so that its replay sees every dead letter made here. */
    static Map<Long, ExhaustedReason> closedAmong(Tx tx, Set<Long> subscriptions) {
        Map<Long, ExhaustedReason> closed = new HashMap<>();
        if (!subscriptions.isEmpty()) {
            Dialect dialect = tx.dialect();
            tx.handle()
                    .select(
                            "select seq, deleted from subscriptions where " + dialect.among("seq")
                                    + " and (deleted or disabled_reason is not null) order by seq"
                                    + dialect.lock("share"),
                            dialect.numbers(subscriptions))
                    .map((row, context) -> Map.entry(
                            row.getLong(1),
                            row.getBoolean(2)
                                    ? ExhaustedReason.SUBSCRIPTION_DELETED
                                    : ExhaustedReason.SUBSCRIPTION_DISABLED))
                    .forEach(found -> closed.put(found.getKey(), found.getValue()));
        }
        return closed;
    }

    public static Result batch(Tx tx, long subscription, long now) {
        ExhaustedReason reason = closedAmong(tx, Set.of(subscription)).get(subscription);
        if (reason == null) {
            return Result.STILL_OPEN;
        }
        // Parked ones go first: if an enable cuts this short, none is left behind a delivery that is gone.
        List<Long> seqs = tx.handle()
                .select(
                        "select seq from deliveries where subscription = ? and due_at is not null"
                                + " order by due_at desc, seq desc limit " + BATCH,
                        subscription)
                .mapTo(Long.class)
                .list();
        tx.handle()
                .execute(
                        "update deliveries set status = 'exhausted', exhausted_reason = ?, changed_at = ?, due_at = null where "
                                + tx.dialect().among("seq") + " and node is null and exhausted_reason is null",
                        Texts.of(reason),
                        now,
                        tx.dialect().numbers(seqs));
        return seqs.size() == BATCH ? Result.MORE_LEFT : Result.DONE;
    }
}
