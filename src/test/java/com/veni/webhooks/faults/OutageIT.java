package com.veni.webhooks.faults;

import static com.veni.webhooks.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.veni.webhooks.testing.Api;
import com.veni.webhooks.testing.Database;
import com.veni.webhooks.testing.Hook;
import com.veni.webhooks.testing.Installation;
import com.veni.webhooks.testing.Jar;
import com.veni.webhooks.testing.Owner;
import com.veni.webhooks.testing.Postgres;
import com.veni.webhooks.testing.Receiver;
import com.veni.webhooks.testing.Reply;
import com.veni.webhooks.testing.Unchecked;
import com.veni.webhooks.testing.net.Link;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** What a publisher and a load balancer see while the storage fails, one fault at a time. */
@Tag("system")
@Execution(ExecutionMode.CONCURRENT)
class OutageIT {
    @Test
    void postgresRestartsAndThenItsDiskIsFull() {
        try (var server = Postgres.startPrivate();
                var installation = Installation.on(server.newDatabase())) {
            Api node = installation.start().admin();

            ridesOut(node, server::stop, server::start);
            ridesOut(node, () -> FullDisk.underPostgres(installation.postgres()), () -> {
                server.crash();
                server.start();
            });
        }
    }

    @Test
    void theConnectionsToPostgresGoSilent() {
        try (var link = new Link(Postgres.shared().port());
                var installation =
                        Installation.on(Postgres.shared().newDatabase().via(link.port()))) {
            ridesOut(installation.start().admin(), () -> link.silence(Link.ALL), link::mend);
        }
    }

    @Test
    void theDiskUnderSqliteIsFull() {
        try (var installation = Installation.on(Database.SQLITE)) {
            Jar jar = installation.startJar();

            ridesOut(jar.admin(), () -> FullDisk.limit(jar.pid(), 0), () -> FullDisk.lift(jar.pid()));
        }
    }

    /** An attempt ends during the outage, and an event is refused in it. */
    private static void ridesOut(Api node, Unchecked.Action begin, Unchecked.Action end) {
        try (var receiver = new Receiver().hold()) {
            Owner restaurant = node.newRestaurant();
            Hook hook = restaurant.subscribe(receiver, "'retry_profile':'none'");
            String inFlight = restaurant.publish();
            receiver.await(inFlight);
            String event = restaurant.event("order.created", "{}", "'idempotency_key':'" + hook.id() + "'");

            Unchecked.run(begin);
            receiver.release();

            assertThat(node.post("events", event).expect(503).header("Retry-After"))
                    .isNotNull();
            node.get("/readyz").expect(503);
            node.get("/healthz").expect(200);

            Unchecked.run(end);

            eventually(() -> node.get("/readyz").expect(200));
            Reply accepted = eventually(() -> node.post("events", event), reply -> reply.status() != 503);
            String later = accepted.expect(202).text("deliveries/0/id");
            eventually(() -> assertThat(hook.deliveries("status=delivered")).hasSize(2));
            assertThat(receiver.deliveryIds()).containsExactly(inFlight, later);
        }
    }
}
