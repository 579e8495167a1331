package com.veni.webhooks.faults;

import com.veni.webhooks.testing.Database;
import java.time.Duration;

/**
 * The size of a round. The seed fixes the events, and the order, targets and lengths of the faults.
 *
 * @param faults how many; 0 for each kind once
 * @param events at least this many are published
 * @param length the time over which both are spread; a fault waits for its target, so a round can take longer
 */
record Plan(Database database, int nodes, long seed, int faults, int events, Duration length) {
    /** The round of every test run. {@code -Dfaults.seed} changes its seed. */
    static Plan brief(Database database) {
        int nodes = database == Database.SQLITE ? 1 : 2;
        return new Plan(database, nodes, Long.getLong("faults.seed", 1), 0, 5_000, Duration.ofSeconds(16));
    }
}
