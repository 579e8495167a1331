package com.veni.webhooks.faults;

import com.veni.webhooks.faults.Evidence.Entry;
import com.veni.webhooks.testing.Api;
import com.veni.webhooks.testing.Database;
import com.veni.webhooks.testing.Eventually;
import com.veni.webhooks.testing.Hook;
import com.veni.webhooks.testing.Installation;
import com.veni.webhooks.testing.Jar;
import com.veni.webhooks.testing.Json;
import com.veni.webhooks.testing.Owner;
import com.veni.webhooks.testing.Postgres;
import com.veni.webhooks.testing.net.Link;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** What a round runs on and its faults strike: the database, the nodes and the receivers. */
final class Site implements AutoCloseable {
    /** Several faults can follow each other at one target, on a machine that is fully loaded. */
    static final Duration PATIENCE = Duration.ofMinutes(2);

    /** Null on SQLite. */
    final Postgres postgres;

    final Object storageTurn = new Object();
    final Installation installation;
    final WrongClock wrongClock;
    final List<Member> nodes = new ArrayList<>();
    final Receivers receivers = new Receivers();
    final Map<Endpoint, Hook> hooks = new HashMap<>();
    private final AtomicInteger calls = new AtomicInteger();

    Site(Plan plan) {
        // Silent connections stay open on the server.
        postgres = plan.database() == Database.SQLITE ? null : Postgres.startPrivate("fsync=on", "max_connections=400");
        installation = postgres == null ? Installation.on(Database.SQLITE) : Installation.on(postgres.newDatabase());
        installation.with("--retry-fast=100ms,200ms,400ms,800ms,1s", "--request-timeout=10s", "--prune-every=2s");
        wrongClock = new WrongClock(installation);
        for (int i = 0; i < plan.nodes(); i++) {
            nodes.add(new Member(postgres == null ? null : new Link(postgres.port()), this::launch));
        }
    }

    private synchronized Jar launch(Member node) {
        installation.with("--port=" + node.api.port());
        if (node.link != null) {
            installation.with("--database-url="
                    + installation.postgres().via(node.link.port()).url());
        }
        return node.equals(nodes.get(0)) ? wrongClock.launch() : installation.launchJar();
    }

    void subscribe() {
        Api admin = nodes.get(0).api;
        for (Restaurant restaurant : Restaurant.ALL) {
            var owner = new Owner(admin, "restaurant", restaurant.id());
            admin.put(owner.path(), Json.json("{'name':'Lokanta'}"));
            for (Endpoint endpoint : restaurant.endpoints()) {
                Hook hook =
                        owner.subscribe(receivers.url(endpoint), endpoint.kind().fields());
                hooks.put(endpoint, hook);
                receivers.verifyWith(endpoint, hook.secret());
            }
        }
    }

    Member anyNode(Random random) {
        return nodes.get(random.nextInt(nodes.size()));
    }

    /** Asks one node after another until one answers. It waits out a frozen one, which might act later. */
    JsonNode call(String path, String body) {
        return persistently(
                () -> Http.call(nodes.get(calls.getAndIncrement() % nodes.size()).api, path, body, PATIENCE));
    }

    boolean hasUnfinished() {
        return Stream.of("pending", "delivering", "failed")
                .anyMatch(status -> !call("deliveries?limit=1&status=" + status, null)
                        .get("items")
                        .isEmpty());
    }

    boolean isDisabled(Endpoint endpoint) {
        return !call(hooks.get(endpoint).path(), null).get("enabled").booleanValue();
    }

    List<Entry> history(Endpoint endpoint) {
        var entries = new ArrayList<Entry>();
        String cursor = "";
        while (cursor != null) {
            JsonNode page = call(hooks.get(endpoint).path() + "/deliveries?limit=250" + cursor, null);
            for (JsonNode item : page.get("items")) {
                JsonNode reason = item.path("exhausted_reason");
                entries.add(new Entry(
                        Integer.parseInt(item.get("external_ref").asString()),
                        endpoint,
                        UUID.fromString(item.get("id").asString()),
                        (reason.isString() ? reason : item.get("status"))
                                .asString()
                                .intern(),
                        item.get("attempt_count").intValue()));
            }
            String next = Json.text(page, "next_cursor");
            cursor = next == null ? null : "&cursor=" + next;
        }
        return entries;
    }

    /** Tries again after each sign of an outage. */
    static <T> T persistently(Callable<T> work) {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (true) {
            try {
                return work.call();
            } catch (IOException | SQLException outage) {
                if (System.nanoTime() - deadline > 0) {
                    throw new AssertionError("No recovery within " + PATIENCE.toSeconds() + " s", outage);
                }
                Eventually.pause(Duration.ofMillis(100));
            } catch (Exception e) {
                throw new IllegalStateException(e);
            }
        }
    }

    @Override
    public void close() {
        installation.close();
        wrongClock.close();
        nodes.stream().map(node -> node.link).filter(Objects::nonNull).forEach(Link::close);
        receivers.close();
        if (postgres != null) {
            postgres.close();
        }
    }
}
