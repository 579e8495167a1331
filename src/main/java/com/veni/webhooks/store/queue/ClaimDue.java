package com.veni.webhooks.store.queue;

import static java.util.Objects.requireNonNull;

import com.veni.webhooks.core.delivery.Claim;
import com.veni.webhooks.core.delivery.Job;
import com.veni.webhooks.core.delivery.Replay;
import com.veni.webhooks.core.event.Event;
import com.veni.webhooks.store.sql.Bulk;
import com.veni.webhooks.store.sql.Dialect;
import com.veni.webhooks.store.sql.Rows;
import com.veni.webhooks.store.sql.Tx;
import com.veni.webhooks.store.sql.Writer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Claims the due deliveries of many lanes at once: live ones before replayed ones, and each key's in order. */
public final class ClaimDue implements Writer.Operation<ClaimDue.Request, List<ClaimDue.Found>> {
    /** How soon a lane asks again if its node has no lease, or it is ordered and a replay is still being queued. */
    private static final int RETRY_MS = 100;

    private static final List<Bulk.Column> LANE = Bulk.columns("subscription int8, wanted int4");
    /** Whatever else moves a waiting delivery raises its fence or exhausts it. */
    private static final String UNCHANGED = "d.fence = r.fence and d.exhausted_reason is null";

    private static final Bulk.Update PARK =
            new Bulk.Update("deliveries", "due_at = " + Due.PARKED, UNCHANGED, Bulk.columns("seq int8, fence int4"));
    private static final Bulk.Update CLAIM = new Bulk.Update(
            "deliveries",
            "status = 'delivering', due_at = null, fence = r.fence + 1, node = r.node, changed_at = r.at",
            UNCHANGED,
            Bulk.columns("seq int8, fence int4, node int8, at int8"));

    /** @param lookAhead how many more rows to look through for ones that no key holds up */
    public record Want(long subscription, int slots, int lookAhead, boolean ordered) {}

    /** @param bytes claiming stops once the events taken are this large */
    public record Request(long node, long now, List<Want> wants, long bytes) {}

    /**
     * @param liveDue when the first live delivery that is left falls due
     * @param background whether replayed deliveries are left
     */
    public record Found(Want want, List<Job> jobs, int parked, long liveDue, boolean background) {
        public static Found nothingUntil(Want want, long retryAt) {
            return new Found(want, List.of(), 0, retryAt, false);
        }
    }

    private record Candidate(Claim claim, long eventSeq, long dueAt, int bytes, boolean blocked) {}

    @Override
    public int rank() {
        // After the outcomes of the same commit, which may have freed a key.
        return 1;
    }

    @Override
    public List<List<Found>> apply(Tx tx, List<Request> requests) {
        return requests.stream().map(request -> claim(tx, request)).toList();
    }

    private static List<Found> claim(Tx tx, Request request) {
        if (!tx.leasedTo(request.node())) {
            return request.wants().stream()
                    .map(want -> Found.nothingUntil(want, request.now() + RETRY_MS))
                    .toList();
        }
        // Read before the candidates: a replay that has finished by now has all of its rows among them.
        Set<Long> replaying = request.wants().stream().anyMatch(Want::ordered)
                ? ReplayRows.open(tx.handle()).stream()
                        .map(Replay::subscription)
                        .collect(Collectors.toSet())
                : Set.of();
        Map<Long, List<Candidate>> candidates = candidates(tx, request.wants());
        List<Choice> choices = new ArrayList<>();
        long bytes = request.bytes();
        for (Want want : request.wants()) {
            Choice choice = new Choice(want, request.now(), bytes);
            if (want.ordered() && replaying.contains(want.subscription())) {
                choice.liveDue = request.now() + RETRY_MS;
            } else {
                choice.choose(candidates.getOrDefault(want.subscription(), List.of()));
            }
            bytes = choice.bytes;
            choices.add(choice);
        }
        return write(tx, request, choices);
    }

    /** One row more than can be used tells when the lane should come back. */
    private static int limit(Want want) {
        return want.slots() + want.lookAhead() + 1;
    }

    private static Map<Long, List<Candidate>> candidates(Tx tx, List<Want> wants) {
        Dialect dialect = tx.dialect();
        String select =
                "select * from (select " + ClaimRows.COLUMNS + ", d.due_at, d.bytes, " + KeyOrder.blocked(dialect)
                        + " as blocked from deliveries d" + dialect.using("deliveries_waiting")
                        + " where d.subscription = r.subscription and d.due_at ";
        String rest = " order by d.due_at, d.seq limit r.wanted + 0) ";
        return tx
                .select(
                        new Bulk.Select(
                                select + "> 0" + rest + "live union all " + select + "= 0" + rest + "replayed", LANE),
                        wants.stream()
                                .map(want -> Rows.row(want.subscription(), limit(want)))
                                .toList(),
                        row -> new Candidate(
                                ClaimRows.claim(row, 1),
                                ClaimRows.eventSeq(row),
                                row.getLong(ClaimRows.NEXT),
                                row.getInt(ClaimRows.NEXT + 1),
                                row.getBoolean(ClaimRows.NEXT + 2)))
                .stream()
                .collect(Collectors.groupingBy(candidate -> candidate.claim().subscription()));
    }

    /** What one lane takes and parks of its candidates, and what that leaves. */
    private static final class Choice {
        final Want want;
        final long now;
        final List<Candidate> taken = new ArrayList<>();
        final List<Candidate> parked = new ArrayList<>();
        long bytes;
        long liveDue = Due.NEVER;
        boolean background;

        Choice(Want want, long now, long bytes) {
            this.want = want;
            this.now = now;
            this.bytes = bytes;
        }

        void choose(List<Candidate> candidates) {
            int live = 0;
            for (Candidate candidate : candidates) {
                boolean replayed = candidate.dueAt() == Due.BACKGROUND;
                live += replayed ? 0 : 1;
                if (candidate.dueAt() <= now && candidate.blocked()) {
                    parked.add(candidate);
                    liveDue = Math.min(liveDue, Due.PARKED);
                } else if (candidate.dueAt() <= now && taken.size() < want.slots() && bytes > 0) {
                    taken.add(candidate);
                    bytes -= candidate.bytes();
                } else if (replayed) {
                    background = true;
                } else {
                    liveDue = Math.min(liveDue, candidate.dueAt());
                }
            }
            // A full window may hide more that are due.
            if (live == limit(want)) {
                liveDue = Math.min(liveDue, candidates.get(live - 1).dueAt());
            }
            background |= candidates.size() - live == limit(want);
        }
    }

    private static List<Found> write(Tx tx, Request request, List<Choice> choices) {
        List<@Nullable Object[]> parks = new ArrayList<>();
        List<@Nullable Object[]> claims = new ArrayList<>();
        Set<Long> eventSeqs = new HashSet<>();
        for (Choice choice : choices) {
            choice.parked.forEach(parked ->
                    parks.add(Rows.row(parked.claim().seq(), parked.claim().fence() - 1)));
            for (Candidate taken : choice.taken) {
                claims.add(Rows.row(taken.claim().seq(), taken.claim().fence() - 1, request.node(), request.now()));
                eventSeqs.add(taken.eventSeq());
            }
        }
        tx.update(PARK, parks);
        BitSet changed = tx.update(CLAIM, claims);
        Map<Long, Event> events = ClaimRows.events(tx.handle(), tx.dialect(), eventSeqs);
        List<Found> found = new ArrayList<>(choices.size());
        int row = 0;
        for (Choice choice : choices) {
            List<Job> jobs = new ArrayList<>();
            for (Candidate taken : choice.taken) {
                if (changed.get(row++)) {
                    jobs.add(new Job(taken.claim(), requireNonNull(events.get(taken.eventSeq()))));
                }
            }
            found.add(new Found(choice.want, jobs, choice.parked.size(), choice.liveDue, choice.background));
        }
        return found;
    }
}
