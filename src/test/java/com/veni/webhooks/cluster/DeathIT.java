package com.veni.webhooks.cluster;

import static com.veni.webhooks.testing.Json.each;
import static org.assertj.core.api.Assertions.assertThat;

import com.veni.webhooks.testing.Api;
import com.veni.webhooks.testing.Hook;
import com.veni.webhooks.testing.Jar;
import com.veni.webhooks.testing.Owner;
import com.veni.webhooks.testing.Reply;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class DeathIT extends Cluster {
    @Test
    void aKilledNodesWorkIsTakenOverWithinFifteenSecondsInOrderAndWithNoRepeatOnNone() {
        Jar victim = installation.startJar();
        Owner strict = victim.admin().newRestaurant();
        Owner careful = victim.admin().newRestaurant();
        List<Hook> ordered = subscribeSpread(strict, ORDERED);
        List<Hook> none = subscribeSpread(careful, NONE);
        receiver.hold();
        strict.publishMany(3, "'ordering_key':'A-1'");
        careful.publishMany(1);
        receiver.await(2 * SPREAD);
        Api survivor = join().admin();

        victim.kill();
        Instant killedAt = Instant.now();
        receiver.release();
        via(survivor, strict).publishMany(1, "'ordering_key':'A-1'");

        for (Hook old : ordered) {
            Hook hook = old.via(survivor);
            hook.awaitCount("delivered", 4);
            List<String> ids = deliveries(hook);
            assertThat(arrivals(hook)).containsExactly(ids.get(0), ids.get(0), ids.get(1), ids.get(2), ids.get(3));
            Reply cutOff = hook.delivery(ids.get(0));
            assertThat(each(cutOff.list("attempts"), "fault")).containsExactly("internal", null);
            assertThat(Duration.between(killedAt, cutOff.instant("attempts/1/at")))
                    .isLessThan(Duration.ofSeconds(15));
        }
        for (Hook old : none) {
            Hook hook = old.via(survivor);
            hook.awaitCount("exhausted", 1);
            assertThat(each(hook.deliveries(), "exhausted_reason")).containsExactly("outcome_unknown");
            assertThat(hook.get().number("consecutive_failures")).isZero();
            assertThat(arrivals(hook)).hasSize(1);
        }
        awaitShares(64);
    }
}
