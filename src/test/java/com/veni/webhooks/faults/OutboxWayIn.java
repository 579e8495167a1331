package com.veni.webhooks.faults;

import com.veni.webhooks.testing.Api;
import com.veni.webhooks.testing.Eventually;
import com.veni.webhooks.testing.Installation;
import com.veni.webhooks.testing.OutboxDb;
import com.veni.webhooks.testing.Postgres;
import java.sql.Connection;
import java.time.Duration;
import java.util.List;

/** Publishes in the transaction that saves an order, to a PostgreSQL of the publisher's own. */
final class OutboxWayIn implements WayIn {
    private final Postgres server = Postgres.startPrivate();
    private final OutboxDb outbox = new OutboxDb(server.newDatabase()).createTable();

    @Override
    public void configure(Installation installation) {
        outbox.execute("create table orders (number integer primary key)");
        installation.with(outbox.flag());
    }

    @Override
    public Publisher publisher(int number, List<Api> nodes) {
        return events -> {
            try (Connection transaction = outbox.begin();
                    var order = transaction.prepareStatement("insert into orders values (?) on conflict do nothing")) {
                order.setInt(1, events.get(0).number());
                // The order is there already if a commit's answer was lost.
                if (order.executeUpdate() == 1) {
                    OutboxDb.insert(
                            transaction, events.stream().map(Event::json).toList());
                }
                transaction.commit();
            }
            return List.of();
        };
    }

    @Override
    public List<Fault> faults() {
        return List.of(new Fault("outbox crash", (site, random) -> crash(Duration.ofMillis(random.nextInt(2000)))));
    }

    private synchronized void crash(Duration down) {
        server.crash();
        Eventually.pause(down);
        server.start();
        Eventually.pause(Faults.CALM);
    }

    @Override
    public void close() {
        server.close();
    }
}
