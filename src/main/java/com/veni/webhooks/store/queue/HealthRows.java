package com.veni.webhooks.store.queue;

import static java.util.Objects.requireNonNullElse;

import com.veni.webhooks.core.delivery.Attempt;
import com.veni.webhooks.core.delivery.Outcome;
import com.veni.webhooks.store.sql.Bulk;
import com.veni.webhooks.store.sql.Dialect;
import com.veni.webhooks.store.sql.Rows;
import com.veni.webhooks.store.sql.Tx;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Counts failed attempts in a row. A subscription that keeps succeeding is written once a second at most. */
final class HealthRows {
    private static final Bulk.Update UPDATE = new Bulk.Update(
            "health",
            """
            failures = r.failures, failing_since = r.since, last_ok = r.ok, last_at = r.at,
            probes = case when r.succeeded then 0 else probes end""",
            "true",
            Bulk.columns("subscription int8, failures int4, since int8, ok bool, at int8, succeeded bool"));

    private static final class Tally {
        int failures;

        @Nullable
        Long failingSince;

        boolean succeeded;
        boolean lastOk;
        long lastAt;
    }

    /** Those whose row says that they succeeded in {@link #second}. */
    private final Set<Long> knownHealthy = new HashSet<>();

    private long second;

    /** Returns the subscriptions that reached their limit, with the time of the first failure in the run. */
    Map<Long, Long> update(Tx tx, List<Outcome> outcomes) {
        Map<Long, Tally> tallies = readFailing(tx, outcomes);
        Map<Long, Long> toDisable = new HashMap<>();
        for (Outcome outcome : outcomes) {
            Attempt attempt = outcome.attempt();
            long subscription = outcome.claim().subscription();
            if (attempt == null || isOldNews(subscription, attempt)) {
                continue;
            }
            Tally tally = tallies.computeIfAbsent(subscription, healthy -> new Tally());
            tally.lastOk = attempt.exchange().ok();
            tally.lastAt = attempt.at();
            if (tally.lastOk) {
                tally.succeeded = true;
                tally.failures = 0;
                tally.failingSince = null;
            } else if (!attempt.exchange().ourFault()) {
                long since = requireNonNullElse(tally.failingSince, attempt.at());
                int limit = outcome.disableAfter() == 0 ? Integer.MAX_VALUE : outcome.disableAfter();
                tally.failingSince = since;
                // Attempts that were in flight at the disable do not raise the count past the limit.
                tally.failures += tally.failures < limit ? 1 : 0;
                if (tally.failures >= limit) {
                    toDisable.put(subscription, since);
                }
            }
        }
        List<@Nullable Object[]> rows = new ArrayList<>();
        tallies.forEach((subscription, tally) -> rows.add(Rows.row(
                subscription, tally.failures, tally.failingSince, tally.lastOk, tally.lastAt, tally.succeeded)));
        tx.update(UPDATE, rows);
        return toDisable;
    }

    private boolean isOldNews(long subscription, Attempt attempt) {
        if (attempt.at() / 1000 > second) {
            second = attempt.at() / 1000;
            knownHealthy.clear();
        }
        if (attempt.exchange().ok() && attempt.at() / 1000 == second) {
            return !knownHealthy.add(subscription);
        }
        knownHealthy.remove(subscription);
        return false;
    }

    void forget() {
        knownHealthy.clear();
    }

    /** A success overwrites the row; only a failure needs to know what was there. */
    private static Map<Long, Tally> readFailing(Tx tx, List<Outcome> outcomes) {
        Set<Long> failing = new HashSet<>();
        for (Outcome outcome : outcomes) {
            if (outcome.attempt() != null && !outcome.attempt().exchange().ok()) {
                failing.add(outcome.claim().subscription());
            }
        }
        Map<Long, Tally> tallies = new TreeMap<>();
        if (!failing.isEmpty()) {
            Dialect dialect = tx.dialect();
            tx.handle()
                    .select(
                            "select subscription, failures, failing_since from health where "
                                    + dialect.among("subscription") + " order by subscription" + dialect.lock("update"),
                            dialect.numbers(failing))
                    .map((row, context) -> {
                        Tally tally = new Tally();
                        tally.failures = row.getInt("failures");
                        tally.failingSince = Rows.nullableLong(row, "failing_since");
                        return Map.entry(row.getLong("subscription"), tally);
                    })
                    .forEach(found -> tallies.put(found.getKey(), found.getValue()));
        }
        return tallies;
    }
}
