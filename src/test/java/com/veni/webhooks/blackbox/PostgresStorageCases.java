package com.veni.webhooks.blackbox;

import static com.veni.webhooks.testing.Eventually.eventually;
import static com.veni.webhooks.testing.Json.json;
import static java.time.Duration.ofDays;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

abstract class PostgresStorageCases extends StorageCases {
    /** Stands in for autovacuum, which comes by only once a minute. */
    @Override
    long size() throws SQLException {
        execute("vacuum events, deliveries");
        return number("select pg_total_relation_size('events') + pg_total_relation_size('deliveries')");
    }

    /** SQLite needs no such test: its statements name their index, and fail if they cannot use it. */
    @Test
    void startingAndPruningReadNoneOfAHistoryThatHasNotExpired() throws SQLException {
        startStepped("--prune-every=100ms");
        restaurant.subscribe(receiver).post("disable").expect(200);
        IntStream.range(0, 5).forEach(batch -> restaurant.publishMany(1000));
        // An event is looked up by its time, so this one gets a time of its own.
        clock.advance(ofDays(1));
        String unrouted =
                admin.post("events", json("{'event':'order.ready','data':{}}")).text("id");
        execute("analyze");
        long before = rowsReadOnceStopped();

        clock.advance(ofDays(31));
        restart();
        eventually(() -> admin.get("events/" + unrouted).expect(404));

        assertThat(rowsReadOnceStopped() - before).isBetween(1L, 500L);
    }

    /** A connection reports what it has read when it ends, at the latest. */
    private long rowsReadOnceStopped() throws SQLException {
        service.close();
        eventually(() -> assertThat(number("select count(*) from pg_stat_activity where datname = current_database()"))
                .isOne());
        return number(
                "select sum(seq_tup_read + idx_tup_fetch) from pg_stat_user_tables where relname in ('events', 'deliveries')");
    }

    @Test
    void noTransactionStaysOpenWhileAReceiverThinks() {
        startOwn();
        restaurant.subscribe(receiver.hold());
        restaurant.publish();
        receiver.await(1);

        eventually(() -> assertThat(number("select count(*) from pg_stat_activity where datname = current_database()"
                        + " and xact_start is not null and pid <> pg_backend_pid()"))
                .isZero());

        assertThat(receiver.inFlight()).isEqualTo(1);
    }
}
