package com.veni.webhooks.blackbox;

import static com.veni.webhooks.testing.Eventually.eventually;
import static com.veni.webhooks.testing.Json.each;
import static com.veni.webhooks.testing.Json.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.veni.webhooks.testing.Hook;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;

abstract class SqliteStorageCases extends StorageCases {
    private static final int MIB = 1 << 20;

    @Override
    long size() throws SQLException {
        return number("pragma page_count") * number("pragma page_size");
    }

    @Test
    void whileAnotherWriterHoldsTheLockNothingIsAcceptedAndAfterwardsNothingIsLost() throws SQLException {
        startOwn();
        Hook hook = restaurant.subscribe(receiver.hold());
        String inFlight = restaurant.publish();
        receiver.await(1);

        try (Connection other = installation().connect();
                var statement = other.createStatement()) {
            statement.execute("begin immediate");
            receiver.release();

            admin.post("events", restaurant.event("order.created", "{}")).expectProblem(503);
            hook.get();
        }

        hook.awaitStatus(inFlight, "delivered", 1);
        String later = eventually(
                        () -> admin.post("events", restaurant.event("order.ready", "{}")),
                        reply -> reply.status() == 202)
                .text("deliveries/0/id");
        hook.awaitStatus(later, "delivered");
        assertThat(each(hook.deliveries(), "id")).containsExactly(later, inFlight);
        assertThat(receiver.deliveryIds()).containsExactly(inFlight, later);
        eventually(() -> admin.get("/readyz").expect(200));
    }

    @Test
    void theWriteAheadLogShrinksOnceAnOldSnapshotIsGone() throws SQLException, IOException {
        startOwn();
        Path log = Path.of(installation().sqliteFile() + "-wal");
        String large = restaurant.event("order.created", json("{'a':'%s'}", "x".repeat(MIB - 1000)));
        try (Connection reader = installation().connect();
                var statement = reader.createStatement()) {
            statement.execute("begin");
            statement.execute("select count(*) from events");
            while (Files.size(log) < 40 * MIB) {
                admin.post("events", large).expect(202);
            }
        }

        eventually(() -> {
            admin.post("events", restaurant.event("order.created", "{}")).expect(202);
            assertThat(Files.size(log)).isLessThanOrEqualTo(32 * MIB);
        });
    }
}
