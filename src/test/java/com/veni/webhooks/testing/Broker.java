package com.veni.webhooks.testing;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** A throw-away Kafka broker in a process of its own. Tests that use it are tagged {@code system}. */
public final class Broker implements AutoCloseable {
    public static final String USER = BrokerMain.USER;
    public static final String PASSWORD = BrokerMain.PASSWORD;
    private static Broker shared;

    private final Scratch folder = Scratch.create("veni-kafka");
    private final int port = Ports.free();
    private final int guardedPort = Ports.free();
    private final int controllerPort = Ports.free();
    private final Admin admin = Admin.create(client());
    private Process process;

    /** Not started yet. */
    public Broker() {
        Runtime.getRuntime().addShutdownHook(new Thread(this::close));
    }

    /** The broker that all tests of this JVM share. Never stop it. */
    public static synchronized Broker shared() {
        if (shared == null) {
            var broker = new Broker();
            broker.start();
            shared = broker;
        }
        return shared;
    }

    public String servers() {
        return "127.0.0.1:" + port;
    }

    /** Asks for {@link #USER} and {@link #PASSWORD}, by SASL's PLAIN. */
    public String guardedServers() {
        return "127.0.0.1:" + guardedPort;
    }

    public Admin admin() {
        return admin;
    }

    /** Starts on the same data and ports as before, and waits until it answers. */
    public synchronized void start() {
        var builder = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-XX:+UseSerialGC",
                        "-Xmx512m",
                        "-DVENI_KAFKA_LOG_LEVEL=WARN",
                        "-Djava.io.tmpdir=" + folder.path(),
                        BrokerMain.class.getName(),
                        folder.path().toString(),
                        String.valueOf(port),
                        String.valueOf(guardedPort),
                        String.valueOf(controllerPort))
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(
                        folder.path().resolve("log").toFile()));
        builder.environment().put("CLASSPATH", System.getProperty("java.class.path"));
        process = Unchecked.get(builder::start);
        var answer = admin.describeCluster().nodes();
        while (!answer.isDone() && process.isAlive()) {
            Eventually.pause(Duration.ofMillis(50));
        }
        if (!process.isAlive() || answer.isCompletedExceptionally()) {
            throw new AssertionError("Kafka does not answer:\n" + log());
        }
    }

    /** SIGKILL. What it has written stays, since the machine goes on. */
    public synchronized void kill() {
        if (process != null) {
            Unchecked.run(process.destroyForcibly()::waitFor);
        }
    }

    /** Waits until each partition has its leader. */
    public void createTopic(String name, int partitions) {
        Unchecked.run(admin.createTopics(List.of(new NewTopic(name, partitions, (short) 1)))
                .all()::get);
        var ends = new HashMap<TopicPartition, OffsetSpec>();
        for (int i = 0; i < partitions; i++) {
            ends.put(new TopicPartition(name, i), OffsetSpec.latest());
        }
        Eventually.eventually(() -> {
            try {
                admin.listOffsets(ends).all().get();
            } catch (ExecutionException e) {
                throw new AssertionError(e);
            }
        });
    }

    public void deleteTopic(String name) {
        Unchecked.run(admin.deleteTopics(List.of(name)).all()::get);
    }

    /** An idempotent producer that waits out any outage. The caller closes it. */
    public KafkaProducer<byte[], byte[]> producer(Map<String, Object> more) {
        Map<String, Object> settings = client();
        settings.put("delivery.timeout.ms", Integer.MAX_VALUE);
        settings.put("max.request.size", 20_000_000);
        settings.putAll(more);
        return new KafkaProducer<>(settings, new ByteArraySerializer(), new ByteArraySerializer());
    }

    /** The file of a partition's first records. */
    public Path segment(String topic, int partition) {
        return folder.path().resolve("logs/" + topic + "-" + partition + "/" + "0".repeat(20) + ".log");
    }

    public String log() {
        return Unchecked.get(() -> Files.readString(folder.path().resolve("log")));
    }

    private Map<String, Object> client() {
        return new HashMap<>(Map.of(
                "bootstrap.servers", servers(), "reconnect.backoff.max.ms", 200, "default.api.timeout.ms", 90_000));
    }

    @Override
    public synchronized void close() {
        admin.close(Duration.ZERO);
        kill();
        folder.close();
    }
}
