package com.veni.webhooks.faults;

import com.veni.webhooks.testing.Api;
import com.veni.webhooks.testing.Installation;
import java.util.List;

/** Deals the publishers out among the API, the outbox and Kafka. */
final class EveryWayIn implements WayIn {
    private final List<WayIn> ways = List.of(new ApiWayIn(), new OutboxWayIn(), new KafkaWayIn());

    @Override
    public void configure(Installation installation) {
        ways.forEach(way -> way.configure(installation));
    }

    @Override
    public Publisher publisher(int number, List<Api> nodes) {
        return ways.get(number % ways.size()).publisher(number, nodes);
    }

    @Override
    public List<Fault> faults() {
        return ways.stream().flatMap(way -> way.faults().stream()).toList();
    }

    @Override
    public void close() {
        ways.forEach(WayIn::close);
    }
}
