package com.veni.webhooks.cli;

import com.veni.webhooks.core.CannotStart;
import com.veni.webhooks.service.Sources;
import com.veni.webhooks.source.Kafka;
import com.veni.webhooks.source.KafkaSettings;
import com.veni.webhooks.source.Outbox;
import com.veni.webhooks.source.Pump;
import com.veni.webhooks.store.sql.PostgresUrl;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.postgresql.ds.PGSimpleDataSource;
import org.postgresql.jdbc.PreferQueryMode;
import picocli.CommandLine.Option;

/** The ways in besides the API. */
final class SourceSettings {
    /** Longer than the outbox lets a statement run. */
    private static final int OUTBOX_SILENCE_SECONDS = 12;

    @Option(
            names = "--outbox-url",
            converter = SettingValues.DatabaseUrl.class,
            description = "postgresql://user:password@host:port/db of the publisher's veni_outbox table.")
    @Nullable
    PostgresUrl outboxUrl;

    @Option(
            names = "--kafka-servers",
            split = ",",
            paramLabel = "HOST:PORT",
            converter = Server.class,
            description = "Kafka brokers to take events from.")
    List<String> kafkaServers = new ArrayList<>();

    @Option(
            names = "--kafka-topics",
            split = ",",
            paramLabel = "TOPIC",
            converter = Topic.class,
            description = "The Kafka topics to read.")
    List<String> kafkaTopics = new ArrayList<>();

    @Option(
            names = "--kafka-config",
            paramLabel = "FILE",
            description = "A properties file for the Kafka client: TLS, SASL, group.id.")
    @Nullable
    Path kafkaConfig;

    static final class Server extends SettingValues.Checked<String> {
        @Override
        String read(String text) {
            SettingValues.require(text.matches("(\\w+://)?[\\w.:%\\[\\]-]+:[0-9]+"), "host:port");
            new SettingValues.Port().read(text.substring(text.lastIndexOf(':') + 1));
            return text;
        }
    }

    static final class Topic extends SettingValues.Checked<String> {
        @Override
        String read(String text) {
            SettingValues.require(
                    text.matches("(?!\\.\\.?$)[\\w.-]{1,249}"),
                    "topic names of ASCII letters, digits, '.', '_' and '-'");
            return text;
        }
    }

    /** Starts those that are set, and waits for none of them. */
    List<Pump> start(Sources sources, Clock clock) {
        List<Pump> pumps = new ArrayList<>();
        if (!kafkaServers.isEmpty() || !kafkaTopics.isEmpty() || kafkaConfig != null) {
            if (kafkaServers.isEmpty() || kafkaTopics.isEmpty()) {
                throw new CannotStart((kafkaServers.isEmpty() ? "VENI_KAFKA_SERVERS" : "VENI_KAFKA_TOPICS")
                        + " is required with the other Kafka settings.");
            }
            pumps.add(Kafka.start(new KafkaSettings(kafkaServers, kafkaTopics, kafkaConfig), sources, clock));
        }
        if (outboxUrl != null) {
            PGSimpleDataSource database = outboxUrl.source();
            database.setApplicationName(Outbox.APPLICATION_NAME);
            database.setSocketTimeout(OUTBOX_SILENCE_SECONDS);
            // Whatever the URL says: the simple protocol has no cursors, and would fetch a whole round at once.
            database.setPreferQueryMode(PreferQueryMode.EXTENDED);
            pumps.add(Outbox.start(database, sources, clock));
        }
        return pumps;
    }
}
