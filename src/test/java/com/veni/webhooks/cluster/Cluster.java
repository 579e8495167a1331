package com.veni.webhooks.cluster;

import static com.veni.webhooks.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.veni.webhooks.testing.Api;
import com.veni.webhooks.testing.Database;
import com.veni.webhooks.testing.Hook;
import com.veni.webhooks.testing.Installation;
import com.veni.webhooks.testing.Owner;
import com.veni.webhooks.testing.Receiver;
import com.veni.webhooks.testing.Service;
import com.veni.webhooks.testing.Unchecked;
import com.veni.webhooks.testing.net.Link;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** Gives each test a PostgreSQL database of its own, on which it starts nodes. */
@Tag("system")
@Execution(ExecutionMode.CONCURRENT)
abstract class Cluster {
    static final String NONE = "'retry_profile':'none'";
    static final String ORDERED = "'ordered':true";

    /** This many subscriptions fall on both nodes of two, and on all of three. */
    static final int SPREAD = 8;

    final Receiver receiver = new Receiver();
    final Installation installation =
            Installation.on(Database.POSTGRESQL).with("--retry-fast=100ms,100ms,100ms", "--request-timeout=60s");
    final Link link = new Link(installation.postgres().port());

    @AfterEach
    void closeAll() {
        receiver.close();
        link.mend();
        installation.close();
        link.close();
    }

    Service start() {
        return installation.start();
    }

    Service startBehindLink() {
        installation.with(
                "--database-url=" + installation.postgres().via(link.port()).url());
        try {
            return start();
        } finally {
            installation.with("--database-url=" + installation.postgres().url());
        }
    }

    /** Starts one more node beside a first, and waits until they share the work. */
    Service join() {
        Service second = start();
        awaitShares(32, 32);
        return second;
    }

    /** Waits until the nodes hold this many partitions, the oldest node first. */
    void awaitShares(long... shares) {
        eventually(
                () -> assertThat(numbers("""
                        select count(p.number) from nodes n left join partitions p on p.node = n.id
                        group by n.id order by n.started_at, n.id
                        """).stream().mapToLong(share -> share).toArray())
                        .containsExactly(shares));
    }

    List<Long> numbers(String sql) {
        return Unchecked.get(() -> {
            try (var connection = installation.connect();
                    var statement = connection.createStatement();
                    var rows = statement.executeQuery(sql)) {
                var numbers = new ArrayList<Long>();
                while (rows.next()) {
                    numbers.add(rows.getLong(1));
                }
                return numbers;
            }
        });
    }

    List<Hook> subscribeSpread(Owner owner, String... fields) {
        return IntStream.range(0, SPREAD)
                .mapToObj(n -> owner.subscribe(receiver.url() + "/" + owner.id() + "/" + n, fields))
                .toList();
    }

    /** The ids of the requests that came for this subscription, in the order of their arrival. */
    List<String> arrivals(Hook hook) {
        return receiver.requests().stream()
                .filter(request -> hook.id().equals(request.header("X-Veni-Subscription")))
                .map(request -> request.deliveryId())
                .toList();
    }

    /** Oldest first. */
    static List<String> deliveries(Hook hook) {
        var ids = new ArrayList<String>();
        hook.deliveries().forEach(delivery -> ids.add(0, delivery.get("id").asString()));
        return ids;
    }

    static Instant firstAttemptAt(Hook hook, String delivery) {
        return hook.awaitStatus(delivery, "delivered").instant("attempts/0/at");
    }

    static Owner via(Service node, Owner owner) {
        return via(node.admin(), owner);
    }

    static Owner via(Api api, Owner owner) {
        return new Owner(api, owner.kind(), owner.id());
    }
}
