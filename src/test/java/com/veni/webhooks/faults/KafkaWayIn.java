package com.veni.webhooks.faults;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.veni.webhooks.testing.Api;
import com.veni.webhooks.testing.Broker;
import com.veni.webhooks.testing.Eventually;
import com.veni.webhooks.testing.Installation;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;

/** Publishes with an idempotent producer, which itself sends again what a broker's crash left unanswered. */
final class KafkaWayIn implements WayIn {
    private static final String TOPIC = "orders";

    private final Broker broker = new Broker();
    private final Producer<byte[], byte[]> producer = broker.producer(Map.of());

    @Override
    public void configure(Installation installation) {
        broker.start();
        broker.createTopic(TOPIC, 4);
        installation.with("--kafka-servers=" + broker.servers(), "--kafka-topics=" + TOPIC);
    }

    @Override
    public Publisher publisher(int number, List<Api> nodes) {
        return events -> {
            for (var sent :
                    events.stream().map(KafkaWayIn::record).map(producer::send).toList()) {
                try {
                    sent.get();
                } catch (ExecutionException e) {
                    throw new AssertionError("The producer gave up, and a second call could repeat records", e);
                }
            }
            return List.of();
        };
    }

    private static ProducerRecord<byte[], byte[]> record(Event event) {
        return new ProducerRecord<>(
                TOPIC, event.key().getBytes(UTF_8), event.json().getBytes(UTF_8));
    }

    @Override
    public List<Fault> faults() {
        return List.of(new Fault("broker crash", (site, random) -> crash()));
    }

    private synchronized void crash() {
        broker.kill();
        broker.start();
        Eventually.pause(Faults.CALM);
    }

    @Override
    public void close() {
        producer.close(Duration.ZERO);
        broker.close();
    }
}
