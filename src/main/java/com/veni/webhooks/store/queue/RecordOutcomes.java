package com.veni.webhooks.store.queue;

import com.veni.webhooks.core.Exchange;
import com.veni.webhooks.core.Texts;
import com.veni.webhooks.core.delivery.Attempt;
import com.veni.webhooks.core.delivery.Claim;
import com.veni.webhooks.core.delivery.Next;
import com.veni.webhooks.core.delivery.Outcome;
import com.veni.webhooks.core.event.RoutedEvent;
import com.veni.webhooks.store.sql.Bulk;
import com.veni.webhooks.store.sql.Rows;
import com.veni.webhooks.store.sql.Tx;
import com.veni.webhooks.store.sql.Writer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Ends claims: the delivery's next state, its attempt, the subscription's health and the key's next in line. */
public final class RecordOutcomes implements Writer.Operation<Outcome, RecordOutcomes.Result> {

    /**
     * @param applied false if the claim had ended already, and nothing was written
     * @param madeDue whether the next delivery of its ordering key became due
     * @param failingSince set if the subscription has now failed often enough to be disabled
     */
    public record Result(
            boolean applied, boolean madeDue, @Nullable Long failingSince) {}

    private static final Bulk.Update END_CLAIM =
            new Bulk.Update("deliveries", """
            status = r.status, changed_at = r.at, due_at = r.due_at, step = r.step, exhausted_reason = r.reason,
            attempt_count = r.attempt_count, exposure = r.exposure, node = null""", "d.fence = r.fence and d.node is not null", Bulk.columns("""
            seq int8, fence int4, status text, at int8, due_at int8, step int4, reason text, attempt_count int4,
            exposure int4"""));
    private static final Bulk.Insert ATTEMPTS = new Bulk.Insert("attempts", Bulk.columns("""
            delivery int8, number int4, at int8, duration_ms int4, status_code int4, error text, detail text,
            excerpt text, may_have_left bool, url text, signature text"""));

    private final HealthRows health = new HealthRows();

    @Override
    public List<Result> apply(Tx tx, List<Outcome> outcomes) {
        BitSet changed = write(tx, outcomes);
        List<Outcome> applied = new ArrayList<>(outcomes.size());
        List<RoutedEvent> raised = new ArrayList<>();
        for (int i = 0; i < outcomes.size(); i++) {
            Outcome outcome = outcomes.get(i);
            if (changed.get(i)) {
                applied.add(outcome);
                if (outcome.raises() != null) {
                    raised.add(outcome.raises());
                }
            }
        }
        Set<Long> madeDue = KeyOrder.unpark(tx, applied);
        Map<Long, Long> toDisable = health.update(tx, applied);
        EventRows.insertWaiting(tx, raised);
        List<Result> results = new ArrayList<>(outcomes.size());
        for (int i = 0; i < outcomes.size(); i++) {
            Claim claim = outcomes.get(i).claim();
            results.add(new Result(changed.get(i), madeDue.contains(claim.seq()), toDisable.get(claim.subscription())));
        }
        return results;
    }

    @Override
    public boolean patient() {
        return true;
    }

    @Override
    public void rolledBack() {
        health.forget();
    }

    static BitSet write(Tx tx, List<Outcome> outcomes) {
        List<@Nullable Object[]> states = new ArrayList<>(outcomes.size());
        outcomes.forEach(outcome -> states.add(state(outcome)));
        BitSet changed = tx.update(END_CLAIM, states);
        List<@Nullable Object[]> attempts = new ArrayList<>(outcomes.size());
        for (int i = 0; i < outcomes.size(); i++) {
            Attempt attempt = outcomes.get(i).attempt();
            if (changed.get(i) && attempt != null) {
                attempts.add(attempt(outcomes.get(i).claim(), attempt));
            }
        }
        tx.insert(ATTEMPTS, attempts);
        return changed;
    }

    private static @Nullable Object[] state(Outcome outcome) {
        Claim claim = outcome.claim();
        Next next = outcome.next();
        return Rows.row(
                claim.seq(),
                claim.fence(),
                Texts.of(next.status()),
                outcome.at(),
                next instanceof Next.Waiting waiting ? Long.valueOf(waiting.dueAt()) : null,
                next instanceof Next.Waiting waiting ? waiting.step() : claim.step(),
                next instanceof Next.Exhausted exhausted ? Texts.of(exhausted.reason()) : null,
                claim.attemptCount() + (outcome.attempt() == null ? 0 : 1),
                outcome.exposure().code);
    }

    private static @Nullable Object[] attempt(Claim claim, Attempt attempt) {
        Exchange exchange = attempt.exchange();
        return Rows.row(
                claim.seq(),
                claim.attemptCount() + 1,
                attempt.at(),
                attempt.durationMs(),
                exchange.statusCode(),
                exchange.error() == null ? null : Texts.of(exchange.error()),
                storable(exchange.detail()),
                storable(exchange.excerpt()),
                exchange.mayHaveLeft(),
                attempt.url(),
                attempt.signature());
    }

    /** A receiver chooses this text, and PostgreSQL refuses NUL. */
    private static @Nullable String storable(@Nullable String text) {
        return text == null ? null : text.replace('\0', '\uFFFD');
    }
}
