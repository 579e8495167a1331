package com.veni.webhooks.blackbox;

import static com.veni.webhooks.testing.Json.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.veni.webhooks.testing.Api;
import com.veni.webhooks.testing.Database;
import com.veni.webhooks.testing.Installation;
import com.veni.webhooks.testing.Owner;
import com.veni.webhooks.testing.Receiver;
import com.veni.webhooks.testing.Reply;
import com.veni.webhooks.testing.Service;
import com.veni.webhooks.testing.SteppedClock;
import com.veni.webhooks.testing.Together;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/**
 * Tests of one topic, through HTTP alone. Each has a new restaurant and receiver on the {@link SharedService}. A
 * test that needs other settings, the clock, or the whole service to itself starts a node of its own.
 */
@Execution(ExecutionMode.CONCURRENT)
abstract class Cases {
    /** On the shared service, a failed delivery on this profile stays {@code failed}. */
    static final String STANDARD = "'retry_profile':'standard'";

    static final String NONE = "'retry_profile':'none'";

    /** The middle of the jitter's range, so every wait is as the profile states it. */
    static final RandomGenerator NO_JITTER = () -> Long.MIN_VALUE;

    final Receiver receiver = new Receiver();
    final SteppedClock clock = new SteppedClock();
    Api admin;
    Owner restaurant;
    Service service;

    private final List<AutoCloseable> opened = new ArrayList<>();
    private Database database;
    private Installation installation;

    @BeforeEach
    void joinTheSharedService(SharedService shared) {
        database = shared.database;
        admin = shared.admin;
        restaurant = admin.newRestaurant();
    }

    @AfterEach
    void closeAll() throws Exception {
        receiver.close();
        for (int i = opened.size() - 1; i >= 0; i--) {
            opened.get(i).close();
        }
    }

    /** The data and settings of this test's own node. */
    Installation installation() {
        if (installation == null) {
            installation = closeLater(Installation.on(database));
        }
        return installation;
    }

    /** Moves the test to a node of its own, with the real clock and the shared service's retry waits. */
    void startOwn(String... flags) {
        use(SharedService.quickRetries(installation()).with(flags).start());
    }

    /** Moves the test to a node of its own, with the default retry waits, no jitter and {@link #clock}. */
    void startStepped(String... flags) {
        use(installation().with(flags).start(clock, NO_JITTER));
    }

    void use(Service own) {
        service = own;
        admin = own.admin();
        restaurant = admin.newRestaurant();
    }

    /** Stops this test's node, unless it is stopped, and starts it on the same data and port. */
    void restart(String... flags) {
        installation().with(flags);
        service = service.restart();
    }

    Receiver newReceiver() {
        return closeLater(new Receiver());
    }

    <T extends AutoCloseable> T closeLater(T resource) {
        opened.add(resource);
        return resource;
    }

    /** Adds an event type that no other test knows, and gives its name. */
    String newEventType(String fields) {
        String name = "test_" + UUID.randomUUID().toString().substring(0, 8) + ".happened";
        Reply saved = admin.put("event-types/" + name, json("{'description':'A test'," + fields + "}"));
        assertThat(saved.status()).as("%s", saved).isIn(200, 201);
        return name;
    }

    /** Runs the call on that many threads, all starting together. */
    static <T> List<T> simultaneously(int count, Supplier<T> call) {
        return Together.together(count, number -> call.get());
    }
}
