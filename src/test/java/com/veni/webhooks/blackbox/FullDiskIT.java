package com.veni.webhooks.blackbox;

import static com.veni.webhooks.testing.Eventually.eventually;
import static com.veni.webhooks.testing.Json.each;
import static com.veni.webhooks.testing.Json.json;
import static com.veni.webhooks.testing.Json.quoted;
import static org.assertj.core.api.Assertions.assertThat;

import com.veni.webhooks.testing.Api;
import com.veni.webhooks.testing.Database;
import com.veni.webhooks.testing.Installation;
import com.veni.webhooks.testing.Jar;
import com.veni.webhooks.testing.Owner;
import com.veni.webhooks.testing.Receiver;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A limit on the size of the process's files stands in for the end of the disk. It is set with {@code prlimit}. */
@Tag("system")
class FullDiskIT {
    @Test
    void theNodeIsNotReadyUntilAnEventFitsAgainWhateverSmallWritesSucceed() throws Exception {
        try (var installation = Installation.on(Database.SQLITE);
                var receiver = new Receiver()) {
            Jar jar = installation.startJar();
            Api admin = jar.admin();
            Owner restaurant = admin.newRestaurant();
            restaurant.subscribe(receiver);
            String large = restaurant.event("order.created", quoted("x".repeat(1_000_000)));

            limitFiles(jar, "900000");
            admin.post("events", large).expectProblem(503);
            for (int i = 0; i < 5; i++) {
                admin.post("events", json("{'event':'order.ready','data':{}}"));
                admin.get("/readyz").expect(503);
            }
            admin.get("/healthz").expect(200);

            limitFiles(jar, "unlimited");
            eventually(() -> admin.get("/readyz").expect(200));
            String id = admin.post("events", large).expect(202).text("deliveries/0/id");
            receiver.await(id);
            assertThat(each(admin.all("deliveries"), "id")).containsExactly(id);
        }
    }

    private static void limitFiles(Jar jar, String bytes) throws Exception {
        assertThat(new ProcessBuilder("prlimit", "--pid=" + jar.pid(), "--fsize=" + bytes + ":")
                        .start()
                        .waitFor())
                .isZero();
    }
}
