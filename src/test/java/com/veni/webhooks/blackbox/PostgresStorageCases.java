package com.veni.webhooks.blackbox;

import static com.veni.webhooks.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import org.junit.jupiter.api.Test;

abstract class PostgresStorageCases extends StorageCases {
    /** Stands in for autovacuum, which comes by only once a minute. */
    @Override
    long size() throws SQLException {
        execute("vacuum events, deliveries");
        return number("select pg_total_relation_size('events') + pg_total_relation_size('deliveries')");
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
