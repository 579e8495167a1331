package com.veni.webhooks.store;

import com.veni.webhooks.core.Futures;
import com.veni.webhooks.core.Refusal;
import com.veni.webhooks.core.delivery.Attempt;
import com.veni.webhooks.core.delivery.Outcome;
import com.veni.webhooks.core.delivery.Replay;
import com.veni.webhooks.core.event.RoutedEvent;
import com.veni.webhooks.core.source.Progress;
import com.veni.webhooks.store.queue.ClaimDue;
import com.veni.webhooks.store.queue.ClaimRows;
import com.veni.webhooks.store.queue.Due;
import com.veni.webhooks.store.queue.EventRows;
import com.veni.webhooks.store.queue.Publish;
import com.veni.webhooks.store.queue.RecordOutcomes;
import com.veni.webhooks.store.queue.ReplayRows;
import com.veni.webhooks.store.queue.SetAside;
import com.veni.webhooks.store.sql.Database;
import com.veni.webhooks.store.sql.Writer;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** The operations that move deliveries. Each future completes once its write is on disk. */
public final class DeliveryQueue {
    /** About what a queued write weighs besides its payload. */
    private static final int ROW_BYTES = 256;

    private static final int REWIND_BATCH = 5000;

    public record Waiting(long subscription, long firstDue) {}

    private final Database database;
    private final Writer writer;
    private final Publish publish = new Publish();
    private final RecordOutcomes recordOutcomes = new RecordOutcomes();
    private final ClaimDue claimDue = new ClaimDue();

    DeliveryQueue(Database database, Writer writer) {
        this.database = database;
        this.writer = writer;
    }

    public CompletableFuture<Publish.Result> publish(Publish.Request request) {
        if (writer.behind()) {
            return CompletableFuture.failedFuture(Refusal.of(
                    Refusal.Kind.UNAVAILABLE,
                    "Events are arriving faster than they can be stored. Try again shortly."));
        }
        int bytes = 0;
        for (RoutedEvent event : request.events()) {
            bytes += event.event().data().length
                    + ROW_BYTES * (1 + event.routes().size());
        }
        for (Progress.Rejection rejection : request.progress().rejected()) {
            bytes += rejection.message().body().length + ROW_BYTES;
        }
        return writer.submit(publish, request, bytes);
    }

    public CompletableFuture<RecordOutcomes.Result> record(Outcome outcome) {
        return writer.submit(recordOutcomes, outcome, ROW_BYTES);
    }

    public CompletableFuture<List<ClaimDue.Found>> claim(ClaimDue.Request request) {
        return writer.submit(claimDue, request, ROW_BYTES);
    }

    public CompletableFuture<SetAside.Result> setAside(long subscription, long now) {
        return writer.alone(tx -> SetAside.batch(tx, subscription, now));
    }

    public CompletableFuture<Boolean> recordPing(RoutedEvent ping, Attempt attempt) {
        return writer.alone(tx -> {
            EventRows.insertPing(tx, ping, attempt);
            return true;
        });
    }

    /** Every node's claims. It goes through the writer, so it sees all of this node's earlier writes and no later one. */
    public CompletableFuture<List<ClaimRows.InFlight>> inFlight() {
        return writer.alone(tx -> ClaimRows.inFlight(tx.handle()));
    }

    /** The subscriptions that have waiting deliveries. It steps from one to the next, however many each has. */
    public List<Waiting> waiting() {
        return database.read(
                handle -> handle.select("""
                        with recursive lanes (subscription) as (
                            select (select subscription from deliveries d%1$s where due_at is not null
                                order by subscription, due_at limit 1)
                            union all
                            select (select d.subscription from deliveries d%1$s
                                where d.due_at is not null and d.subscription > lanes.subscription
                                order by d.subscription, d.due_at limit 1)
                            from lanes where subscription is not null)
                        select subscription, (select due_at from deliveries d%1$s
                            where d.due_at is not null and d.subscription = lanes.subscription order by due_at limit 1)
                        from lanes where subscription is not null
                        """.formatted(database.dialect().using("deliveries_waiting")))
                        .map((row, context) -> new Waiting(row.getLong(1), row.getLong(2)))
                        .list());
    }

    /** When the newest delivery that waits was made; 0 if none waits. */
    public long newestWaitingAt() {
        String newest = "coalesce((select created_at from deliveries d"
                + database.dialect().using("deliveries_by_status")
                + " where status = ? order by created_at desc limit 1), 0)";
        return database.read(handle -> handle.select("select " + newest + ", " + newest, "pending", "failed")
                .map((row, context) -> Math.max(row.getLong(1), row.getLong(2)))
                .one());
    }

    /** Counts from now the waits that began at a time that has not come yet. It reads every waiting retry. */
    public void rewind(Clock clock) {
        String sql = """
                update deliveries set changed_at = :now,
                    due_at = :now + case when status = 'pending' then 0 else due_at - changed_at end
                where seq in (select seq from deliveries d%s
                    where due_at is not null and due_at > :now and due_at < %s
                        and (status || '' = 'pending' or changed_at > :now) limit %s)
                    and due_at + 0 > :now and due_at + 0 < %2$s
                """.formatted(database.dialect().using("deliveries_waiting"), Due.PARKED, REWIND_BATCH);
        int changed = REWIND_BATCH;
        while (changed == REWIND_BATCH) {
            changed = Futures.await(writer.alone(tx ->
                    tx.handle().createUpdate(sql).bind("now", clock.millis()).execute()));
        }
    }

    public boolean hasWaiting(long subscription) {
        return database.read(handle -> handle.select(
                        "select 1 from deliveries where subscription = ? and due_at is not null order by due_at limit 1",
                        subscription)
                .mapTo(int.class)
                .findOne()
                .isPresent());
    }

    public long countDeadLetters(Replay.Scope scope) {
        return database.read(handle -> ReplayRows.count(handle, database.dialect(), scope));
    }

    public List<Replay> openReplays() {
        return database.read(ReplayRows::open);
    }

    public Optional<Replay> latestReplay(long subscription) {
        return database.read(handle -> ReplayRows.latest(handle, subscription));
    }

    /** Does a replay's next batch, and says whether more is left. */
    public boolean advance(Replay replay, long now) {
        return Futures.await(writer.alone(tx -> ReplayRows.advance(tx, replay.seq(), now)));
    }
}
