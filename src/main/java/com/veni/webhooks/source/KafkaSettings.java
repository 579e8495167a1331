package com.veni.webhooks.source;

import com.google.common.base.CharMatcher;
import com.veni.webhooks.core.CannotStart;
import com.veni.webhooks.core.Limits;
import com.veni.webhooks.service.Feed;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.security.JaasContext;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.jspecify.annotations.Nullable;

/** The topics, and the client's properties: our defaults, then the operator's file, then what must not change. */
public final class KafkaSettings {
    private static final Map<String, Object> DEFAULTS = Map.of(
            "group.id",
            "veni-webhooks",
            "client.id",
            "veni-webhooks",
            "group.protocol",
            "classic",
            // Each poll is followed by a question to the brokers.
            "max.poll.records",
            3 * Feed.BATCH_MESSAGES,
            "fetch.max.bytes",
            Limits.SOURCE_BATCH_BYTES,
            // After the client's default of 45 seconds, a crashed node's orders would be cold.
            "session.timeout.ms",
            10_000,
            "heartbeat.interval.ms",
            1_000,
            // The system then sizes it. Through the default 64 KiB, a fetch takes dozens of round trips.
            "receive.buffer.bytes",
            -1,
            "metric.reporters",
            "",
            "enable.metrics.push",
            false);

    private static final Map<String, Object> FIXED = Map.of(
            "key.deserializer",
            ByteArrayDeserializer.class,
            "value.deserializer",
            ByteArrayDeserializer.class,
            "enable.auto.commit",
            false,
            "auto.offset.reset",
            "none",
            "isolation.level",
            "read_committed",
            "allow.auto.create.topics",
            false);

    final String servers;
    final List<String> topics;
    private final Map<String, Object> properties = new HashMap<>(DEFAULTS);

    /** @throws CannotStart if the file is unreadable or wrong */
    public KafkaSettings(List<String> servers, List<String> topics, @Nullable Path file) {
        this.servers = String.join(",", servers);
        this.topics = topics.stream().distinct().toList();
        Map<String, String> given = file == null ? Map.of() : read(file);
        // Whoever asks to skip a topic's history must not be sent it.
        if (!given.getOrDefault("auto.offset.reset", "earliest").matches("earliest|none")) {
            throw wrong("remove auto.offset.reset, since every record becomes an event. "
                    + "To skip old records, set the group's offsets before the first start.");
        }
        if ("consumer".equalsIgnoreCase(given.get("group.protocol"))) {
            // Under that protocol these are the broker's to set.
            properties.remove("session.timeout.ms");
            properties.remove("heartbeat.interval.ms");
        }
        properties.putAll(given);
        properties.putAll(FIXED);
        properties.put("bootstrap.servers", this.servers);
        check();
    }

    private static Map<String, String> read(Path file) {
        Properties parsed = new Properties();
        try {
            parsed.load(new StringReader(CharMatcher.is('\uFEFF').trimLeadingFrom(Files.readString(file))));
        } catch (IOException | IllegalArgumentException e) {
            throw wrong("cannot read " + file + " as a UTF-8 properties file (" + e + ")");
        }
        Map<String, String> values = new HashMap<>();
        parsed.forEach(
                (name, value) -> values.put(name.toString(), value.toString().strip()));
        return values;
    }

    private void check() {
        ConsumerConfig config;
        try {
            config = new ConsumerConfig(properties);
        } catch (KafkaException e) {
            throw wrong(Pump.describe(e));
        }
        if (config.getPassword("sasl.jaas.config") != null) {
            try {
                JaasContext.loadClientContext(config.values());
            } catch (IllegalArgumentException | KafkaException mayQuoteThePassword) {
                throw wrong("sasl.jaas.config should read: <login module> required username=\"...\" password=\"...\";");
            }
        }
    }

    private static CannotStart wrong(String problem) {
        return new CannotStart("VENI_KAFKA_CONFIG: " + problem);
    }

    Map<String, Object> properties() {
        return Map.copyOf(properties);
    }
}
