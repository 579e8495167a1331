package com.veni.webhooks.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import kafka.Kafka;
import kafka.tools.StorageTool;
import org.apache.kafka.common.Uuid;

/**
 * Apache's broker as a one-node KRaft cluster on loopback. It dies when its input ends, and so with its parent. The
 * benchmark runs this file from source, so it uses no other class of ours.
 */
public final class BrokerMain {
    static final String USER = "veni";
    static final String PASSWORD = "kafka-password-5d2e";

    private BrokerMain() {}

    /** Takes a folder, and the ports for plain clients, for clients with a password, and for the controller. */
    public static void main(String[] args) throws IOException {
        Path config = Path.of(args[0], "server.properties");
        if (!Files.exists(config)) {
            Files.writeString(config, properties(Path.of(args[0], "logs"), args[1], args[2], args[3]));
            StorageTool.execute(
                    new String[] {"format", "--config=" + config, "--cluster-id=" + Uuid.randomUuid()}, System.out);
        }
        new Thread(BrokerMain::dieWithInput).start();
        Kafka.main(new String[] {config.toString()});
    }

    private static void dieWithInput() {
        try {
            System.in.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            Runtime.getRuntime().halt(0);
        }
    }

    private static String properties(Path logs, String plain, String guarded, String controller) {
        return """
                process.roles=broker,controller
                node.id=1
                log.dirs=%1$s
                listeners=PLAINTEXT://127.0.0.1:%2$s,SASL_PLAINTEXT://127.0.0.1:%3$s,CONTROLLER://127.0.0.1:%4$s
                listener.security.protocol.map=PLAINTEXT:PLAINTEXT,SASL_PLAINTEXT:SASL_PLAINTEXT,CONTROLLER:PLAINTEXT
                controller.listener.names=CONTROLLER
                controller.quorum.voters=1@127.0.0.1:%4$s
                sasl.enabled.mechanisms=PLAIN
                listener.name.sasl_plaintext.plain.sasl.jaas.config=\
                org.apache.kafka.common.security.plain.PlainLoginModule required user_%5$s="%6$s";
                offsets.topic.replication.factor=1
                offsets.topic.num.partitions=1
                transaction.state.log.replication.factor=1
                transaction.state.log.min.isr=1
                transaction.state.log.num.partitions=1
                group.initial.rebalance.delay.ms=0
                group.min.session.timeout.ms=1000
                broker.session.timeout.ms=4000
                broker.heartbeat.interval.ms=250
                message.max.bytes=20000000
                log.cleaner.dedupe.buffer.size=2000000
                """.formatted(logs, plain, guarded, controller, USER, PASSWORD);
    }
}
