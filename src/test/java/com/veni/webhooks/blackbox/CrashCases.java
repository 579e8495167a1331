package com.veni.webhooks.blackbox;

import static com.veni.webhooks.testing.Eventually.eventually;
import static com.veni.webhooks.testing.Json.each;
import static com.veni.webhooks.testing.Json.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.veni.webhooks.testing.Api;
import com.veni.webhooks.testing.Database;
import com.veni.webhooks.testing.Hook;
import com.veni.webhooks.testing.Installation;
import com.veni.webhooks.testing.Jar;
import com.veni.webhooks.testing.Json;
import com.veni.webhooks.testing.Owner;
import com.veni.webhooks.testing.Ports;
import com.veni.webhooks.testing.Receiver;
import com.veni.webhooks.testing.Reply;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** The real jar, ended by signals while it works. */
@Execution(ExecutionMode.CONCURRENT)
abstract class CrashCases {
    private final int kills;
    private final Installation installation;
    private final Receiver receiver = new Receiver();
    private final Receiver atMostOnce = new Receiver();

    CrashCases(Database database) {
        // On PostgreSQL, each kill costs the wait for the dead node's lease.
        kills = database == Database.SQLITE ? 4 : 2;
        // One port throughout, so that clients outlast restarts.
        installation =
                Installation.on(database).with("--port=" + Ports.free(), "--retry-fast=100ms,100ms,100ms,100ms,1s");
    }

    @AfterEach
    void closeAll() {
        receiver.close();
        atMostOnce.close();
        installation.close();
    }

    @Test
    void repeatedKillsUnderLoadLoseNothingChangeNoIdAndRepeatNothingOnNone() {
        Jar jar = installation.startJar();
        Owner restaurant = jar.admin().newRestaurant();
        Hook fast = restaurant.subscribe(receiver, "'disable_after':1");
        Hook none = restaurant.subscribe(atMostOnce, Cases.NONE, "'disable_after':1");
        Map<String, Reply> accepted = new ConcurrentHashMap<>();
        var publishing = new AtomicBoolean(true);
        var numbers = new AtomicInteger();
        var load = CompletableFuture.runAsync(() -> Cases.simultaneously(3, () -> {
            while (publishing.get()) {
                String n = String.valueOf(numbers.incrementAndGet());
                accepted.put(n, publishUntilAccepted(restaurant, n));
            }
            return true;
        }));

        try {
            for (int kill = 0; kill < kills; kill++) {
                receiver.await(receiver.count() + 80);
                atMostOnce.await(atMostOnce.count() + 1);
                // Both receivers hold a request, so every kill cuts attempts off.
                eventually(receiver.hold()::inFlight, held -> held > 0);
                int answered = atMostOnce.hold().count();
                atMostOnce.await(answered + 1);
                jar.kill();
                receiver.release();
                atMostOnce.release();
                jar = installation.startJar();
            }
        } finally {
            publishing.set(false);
        }
        load.join();

        fast.awaitCount("delivered", accepted.size());
        eventually(() -> assertThat(each(none.deliveries(), "status"))
                .hasSize(accepted.size())
                .isSubsetOf("delivered", "exhausted"));
        assertThat(arrivals(receiver)).containsExactlyInAnyOrderElementsOf(promised(accepted, fast));
        assertThat(receiver.count()).isGreaterThan(accepted.size());
        assertThat(atMostOnce.deliveryIds())
                .doesNotHaveDuplicates()
                .containsAll(each(none.deliveries("status=delivered"), "id"));
        assertThat(arrivals(atMostOnce)).isSubsetOf(promised(accepted, none));
        assertThat(each(none.deliveries("status=exhausted"), "exhausted_reason"))
                .hasSizeGreaterThanOrEqualTo(kills)
                .containsOnly("outcome_unknown");
        assertThat(none.post("replay").number("count")).isZero();
        assertThat(List.of(fast, none)).allMatch(hook -> hook.get().flag("enabled"));
    }

    @Test
    void sigtermStopsIntakeAndRecordsTheAttemptsInFlight() {
        Jar jar = installation.startJar();
        Owner restaurant = jar.admin().newRestaurant();
        Hook hook = restaurant.subscribe(receiver.hold(), Cases.NONE, "'max_concurrency':1");
        List<String> ids = restaurant.publishMany(2);
        receiver.await(1);

        jar.signal("TERM");

        String event = json("{'event':'order.created','data':{}}");
        eventually(() -> tryPublish(restaurant.api(), event), Optional::isEmpty);
        assertThat(jar.isAlive()).isTrue();
        receiver.release();
        assertThat(jar.awaitExit()).isIn(0, 143);
        assertThat(receiver.count()).isEqualTo(1);
        installation.startJar();
        ids.forEach(id -> hook.awaitStatus(id, "delivered", 1));
        assertThat(receiver.deliveryIds()).isEqualTo(ids);
    }

    /** As a publisher should: the same key again until there is an answer. */
    private static Reply publishUntilAccepted(Owner owner, String n) {
        String event = owner.event("order.created", json("{'n':%s}", n), "'idempotency_key':'" + n + "'");
        return eventually(() -> tryPublish(owner.api(), event), Optional::isPresent)
                .orElseThrow();
    }

    private static Optional<Reply> tryPublish(Api api, String event) {
        try {
            return Optional.of(api.post("events", event))
                    .filter(reply -> reply.status() != 503)
                    .map(reply -> reply.expect(202));
        } catch (UncheckedIOException down) {
            return Optional.empty();
        }
    }

    /** Each event's number with the delivery id that it arrived under. */
    private static Set<String> arrivals(Receiver receiver) {
        return receiver.requests().stream()
                .map(request -> request.text("data/n") + " " + request.deliveryId())
                .collect(Collectors.toSet());
    }

    private static List<String> promised(Map<String, Reply> accepted, Hook hook) {
        return accepted.entrySet().stream()
                .flatMap(event -> event.getValue().list("deliveries").stream()
                        .filter(delivery -> hook.id().equals(Json.text(delivery, "subscription_id")))
                        .map(delivery -> event.getKey() + " " + Json.text(delivery, "id")))
                .toList();
    }
}
