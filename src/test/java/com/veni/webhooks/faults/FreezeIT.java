package com.veni.webhooks.faults;

import static com.veni.webhooks.testing.Eventually.eventually;
import static com.veni.webhooks.testing.Eventually.pause;
import static org.assertj.core.api.Assertions.assertThat;

import com.veni.webhooks.testing.Database;
import com.veni.webhooks.testing.Hook;
import com.veni.webhooks.testing.Installation;
import com.veni.webhooks.testing.Jar;
import com.veni.webhooks.testing.Owner;
import com.veni.webhooks.testing.net.RawReceiver;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

@Execution(ExecutionMode.CONCURRENT)
class FreezeIT {
    @Test
    void aReceiverThatHangsUpOnAFrozenNodeIsNotBlamed() {
        var frozen = new CountDownLatch(1);
        try (var receiver = RawReceiver.http();
                var installation = Installation.on(Database.SQLITE)) {
            receiver.on((request, wire) -> {
                frozen.await();
                wire.close();
            });
            Jar jar = installation.startJar();
            Owner restaurant = jar.admin().newRestaurant();
            Hook hook = restaurant.subscribe(receiver.url("localhost", "/"), "'disable_after':1");
            String id = restaurant.publish();
            eventually(receiver::requests, requests -> !requests.isEmpty());
            receiver.on((request, wire) -> wire.reply(200));

            jar.signal("STOP");
            pause(Duration.ofSeconds(6));
            frozen.countDown();
            jar.signal("CONT");

            assertThat(hook.awaitStatus(id, "delivered").text("attempts/0/fault"))
                    .isEqualTo("internal");
            assertThat(hook.get().flag("enabled")).isTrue();
        }
    }
}
