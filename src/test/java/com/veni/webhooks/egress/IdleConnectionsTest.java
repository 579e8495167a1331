package com.veni.webhooks.egress;

import static org.assertj.core.api.Assertions.assertThat;

import com.veni.webhooks.testing.SteppedClock;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.util.NetUtil;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class IdleConnectionsTest {
    @Test
    void closesTheOldestPastItsCapacityAndHandsOutTheNewest() {
        Route route = new Route("hook.test", 80, "hook.test", null);
        IdleConnections idle = new IdleConnections(new EmbeddedChannel().eventLoop(), new SteppedClock(), 2);
        List<Connection> all = Stream.generate(() -> new Connection(new EmbeddedChannel(), route, NetUtil.LOCALHOST4))
                .limit(3)
                .toList();

        all.forEach(idle::put);

        assertThat(all).extracting(Connection::isOpen).containsExactly(false, true, true);
        assertThat(Stream.generate(() -> idle.take(route, List.of(NetUtil.LOCALHOST4)))
                        .limit(3))
                .containsExactly(all.get(2), all.get(1), null);
    }
}
