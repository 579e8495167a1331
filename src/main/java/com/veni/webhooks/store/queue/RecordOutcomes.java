package com.veni.webhooks.store.queue;

import com.veni.webhooks.core.Exchange;
import com.veni.webhooks.core.Texts;
import com.veni.webhooks.core.delivery.Attempt;
import com.veni.webhooks.core.delivery.Claim;
import com.veni.webhooks.core.delivery.Next;
import com.veni.webhooks.core.delivery.Outcome;
import com.veni.webhooks.core.event.RoutedEvent;
import com.veni.webhooks.store.sql.Rows;
import com.veni.webhooks.store.sql.Tx;
import com.veni.webhooks.store.sql.Writer;
import java.util.ArrayList;
import java.util.HashSet;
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

    private final HealthRows health = new HealthRows();

    @Override
    public List<Result> apply(Tx tx, List<Outcome> outcomes) {
        int[] changed = write(tx, outcomes);
        List<Outcome> applied = new ArrayList<>(outcomes.size());
        List<RoutedEvent> raised = new ArrayList<>();
        for (int i = 0; i < changed.length; i++) {
            Outcome outcome = outcomes.get(i);
            if (changed[i] == 1) {
                applied.add(outcome);
                if (outcome.raises() != null) {
                    raised.add(outcome.raises());
                }
            }
        }
        Set<Long> madeDue = unpark(tx, applied);
        Map<Long, Long> toDisable = health.update(tx, applied);
        EventRows.insertWaiting(tx, raised);
        List<Result> results = new ArrayList<>(outcomes.size());
        for (int i = 0; i < changed.length; i++) {
            Claim claim = outcomes.get(i).claim();
            results.add(
                    new Result(changed[i] == 1, madeDue.contains(claim.seq()), toDisable.get(claim.subscription())));
        }
        return results;
    }

    @Override
    public void rolledBack() {
        health.forget();
    }

    static int[] write(Tx tx, List<Outcome> outcomes) {
        List<@Nullable Object[]> states = new ArrayList<>(outcomes.size());
        outcomes.forEach(outcome -> states.add(state(outcome)));
        int[] changed = Rows.batch(tx.handle(), """
                update deliveries set status = ?, changed_at = ?, due_at = ?, step = ?, exhausted_reason = ?,
                    attempt_count = ?, exposure = ?, node = null
                where seq = ? and fence = ? and node is not null
                """, states);
        List<@Nullable Object[]> attempts = new ArrayList<>(outcomes.size());
        for (int i = 0; i < changed.length; i++) {
            Attempt attempt = outcomes.get(i).attempt();
            if (changed[i] == 1 && attempt != null) {
                attempts.add(attempt(outcomes.get(i).claim(), attempt));
            }
        }
        Rows.batch(tx.handle(), """
                insert into attempts (delivery, number, at, duration_ms, status_code, error, detail, excerpt,
                    may_have_left, url, signature)
                values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
                """, attempts);
        return changed;
    }

    private static @Nullable Object[] state(Outcome outcome) {
        Claim claim = outcome.claim();
        Next next = outcome.next();
        return Rows.row(
                Texts.of(next.status()),
                outcome.at(),
                next instanceof Next.Waiting waiting ? Long.valueOf(waiting.dueAt()) : null,
                next instanceof Next.Waiting waiting ? waiting.step() : claim.step(),
                next instanceof Next.Exhausted exhausted ? Texts.of(exhausted.reason()) : null,
                claim.attemptCount() + (outcome.attempt() == null ? 0 : 1),
                outcome.exposure().code,
                claim.seq(),
                claim.fence());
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

    /** After a failure too: an earlier delivery may have been resent, and parked, while this one was in flight. */
    private static Set<Long> unpark(Tx tx, List<Outcome> outcomes) {
        List<Outcome> keyed = outcomes.stream()
                .filter(outcome -> outcome.claim().orderingKey() != null)
                .toList();
        int[] changed = Rows.batch(
                tx.handle(),
                """
                update deliveries set due_at = ? where due_at + 0 = ? and seq = (
                    select seq from deliveries d%s where subscription = ? and ordering_key = ? and due_at is not null
                    order by seq limit 1)
                """.formatted(tx.dialect().using("deliveries_keyed_waiting")),
                keyed.stream()
                        .map(ended -> Rows.row(
                                ended.at(),
                                Due.PARKED,
                                ended.claim().subscription(),
                                ended.claim().orderingKey()))
                        .toList());
        Set<Long> madeDue = new HashSet<>();
        for (int i = 0; i < changed.length; i++) {
            if (changed[i] == 1) {
                madeDue.add(keyed.get(i).claim().seq());
            }
        }
        return madeDue;
    }
}
