package com.veni.webhooks.faults;

import static com.veni.webhooks.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.veni.webhooks.testing.Database;
import com.veni.webhooks.testing.Installation;
import com.veni.webhooks.testing.Owner;
import com.veni.webhooks.testing.Receiver;
import com.veni.webhooks.testing.Service;
import com.veni.webhooks.testing.SteppedClock;
import java.time.Duration;
import java.util.Random;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Execution(ExecutionMode.CONCURRENT)
class ClockStepTest {
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aClockThatIsSetBackHoldsUpNoRetryAndNoRateLimitedQueue(boolean whileStopped) {
        var clock = new SteppedClock();
        try (var receiver = new Receiver().answer(500, 200);
                var installation = Installation.on(Database.SQLITE).with("--retry-fast=2s")) {
            Service service = installation.start(clock, new Random(1));
            Owner restaurant = service.admin().newRestaurant();
            var hook = restaurant.subscribe(receiver, "'rate_limit':1");
            hook.awaitStatus(restaurant.publishMany(3).get(0), "failed");

            if (whileStopped) {
                service.close();
            }
            clock.advance(Duration.ofDays(-1));
            if (whileStopped) {
                service.restart();
            }

            eventually(() -> {
                clock.advance(Duration.ofMillis(400));
                assertThat(receiver.count()).isEqualTo(4);
            });
        }
    }
}
