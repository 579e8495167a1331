package com.veni.webhooks.source;

import static com.veni.webhooks.testing.Eventually.PATIENCE;
import static com.veni.webhooks.testing.Eventually.eventually;
import static com.veni.webhooks.testing.Json.each;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import com.veni.webhooks.testing.Broker;
import com.veni.webhooks.testing.Database;
import com.veni.webhooks.testing.Installation;
import com.veni.webhooks.testing.Jar;
import com.veni.webhooks.testing.Receiver;
import com.veni.webhooks.testing.Service;
import com.veni.webhooks.testing.Unchecked;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KafkaIT extends SourceCases {
    /** Also the group's name. */
    private final String topic = "orders-" + UUID.randomUUID();

    private final TopicPartition first = new TopicPartition(topic, 0);
    private Broker broker = Broker.shared();
    private int partitions = 1;
    private String properties = "";

    @TempDir
    private Path folder;

    @Override
    String[] createSource() {
        broker.createTopic(topic, partitions);
        return flags();
    }

    private String[] flags() {
        Path file = folder.resolve("kafka.properties");
        Unchecked.run(() -> Files.writeString(file, "group.id=" + topic + "\n" + properties));
        return new String[] {"--kafka-servers=" + broker.servers(), "--kafka-topics=" + topic, "--kafka-config=" + file
        };
    }

    @Override
    void send(List<String> messages) {
        produce(
                "none",
                messages.stream().map(message -> record(0, null, message)).toList());
    }

    @Override
    void awaitDrained() {
        eventually(() -> assertThat(uncommitted()).isZero());
    }

    @Override
    void assertStillHeld(int messages) {
        assertThat(uncommitted()).isEqualTo(messages);
    }

    @ParameterizedTest
    @ValueSource(strings = {"classic", "consumer"})
    void nodesThatComeAndGoShareThePartitionsAndKeepTheOrderOfEachKey(String protocol) {
        partitions = 4;
        properties = "group.protocol=" + protocol;
        install(Database.POSTGRESQL);
        Service leaving = installation.with("--retry-fast=300ms").start();
        subscribe(leaving.admin(), "'ordered':true");
        // Each key's first request fails, so its later events would overtake it if they had no key.
        var failed = ConcurrentHashMap.<Integer>newKeySet();
        receiver.answer(it -> Receiver.Answer.of(failed.add(Integer.parseInt(it.text("data/n")) % 5) ? 500 : 200));

        awaitUp();
        int sent = sendKeyed(0);
        use(installation.start().admin());
        while (!sharedByTwo()) {
            assertThat(sent).as("sent before the group had two members").isLessThan(3000);
            sent = sendKeyed(sent);
        }
        sent = sendKeyed(sent);
        leaving.close();
        sent = sendKeyed(sent);

        assertEachOnce(sent);
        assertThat(receiver.requests().stream()
                        .map(request -> Integer.valueOf(request.text("data/n")))
                        .collect(groupingBy(number -> number % 5))
                        .values())
                .hasSize(5)
                .allSatisfy(numbers -> assertThat(numbers).isSorted());
    }

    @Test
    void aStopInABacklogLeavesTheGroupAtTheFirstRecordThatIsNoEvent() throws SQLException {
        Service service = start(Database.SQLITE);
        int sent = 5000;
        send(events(0, sent));
        receiver.await(1);

        service.close();

        try (var connection = installation.connect();
                var statement = connection.createStatement();
                var stored = statement.executeQuery("select count(*) from events")) {
            stored.next();
            assertStillHeld(sent - stored.getInt(1));
        }
    }

    @Test
    void afterSigkillRecordsThatTheGroupHasNotCommittedAreNotRepeated() throws Exception {
        properties = "session.timeout.ms=3000\nheartbeat.interval.ms=300";
        install(Database.SQLITE);
        Jar jar = installation.startJar();
        subscribe(jar.admin());
        // Each codec has native code, which must have survived the packing of the jar.
        List<String> codecs = List.of("gzip", "snappy", "lz4", "zstd");
        for (int n = 0; n < codecs.size(); n++) {
            produce(codecs.get(n), List.of(record(0, null, event(n))));
        }
        hook.awaitCount("delivered", 4);
        jar.kill();
        send(events(4, 8));
        setGroupOffset(new OffsetAndMetadata(0));

        use(installation.start().admin());

        assertEachOnce(8);
    }

    @Test
    void aBrokerThatIsDownStopsNothingAndIsReadOnAfterItsRestartEvenIfItLostRecords() throws Exception {
        try (var own = new Broker()) {
            broker = own;
            installation = Installation.on(Database.SQLITE).with(flags());
            subscribe(installation.start().admin());
            assertThat(status().flag("items/0/up")).isFalse();
            assertApiWorks(0);
            own.start();
            own.createTopic(topic, 1);
            send(events(1, 5));
            long kept = Files.size(own.segment(topic, 0));
            send(events(5, 8));
            assertEachOnce(8);

            own.kill();
            try (var log = FileChannel.open(own.segment(topic, 0), StandardOpenOption.WRITE)) {
                log.truncate(kept);
            }
            awaitDown("No broker answers");
            assertApiWorks(8);
            own.start();
            send(events(9, 15));

            assertEachOnce(15);
            awaitUp();
        }
    }

    @Test
    void aRecreatedTopicIsReadFromItsStart() {
        Service service = start(Database.SQLITE);
        send(events(0, 5));
        assertEachOnce(5);

        recreate();
        send(events(5, 15));
        assertEachOnce(15);

        // While we are away, and with the old topic's offset left on the new one.
        service.close();
        OffsetAndMetadata stale = groupOffsets().get(first);
        recreate();
        send(events(15, 30));
        setGroupOffset(stale);
        use(installation.start().admin());

        assertEachOnce(30);
    }

    @Test
    void aMissingTopicIsNotCreatedAndStopsNoOtherAndNewPartitionsAreRead() throws Exception {
        install(Database.SQLITE);
        String missing = topic + "-later";
        subscribe(installation
                .with("--kafka-topics=" + topic + "," + missing)
                .start()
                .admin());
        awaitDown("Topic " + missing + " does not exist.");
        send(events(0, 2));
        assertEachOnce(2);

        broker.createTopic(missing, 1);
        partitions = 2;
        broker.admin()
                .createPartitions(Map.of(topic, NewPartitions.increaseTo(partitions)))
                .all()
                .get();
        produce("none", List.of(new ProducerRecord<>(missing, event(2).getBytes(UTF_8)), record(1, null, event(3))));

        assertEachOnce(4);
        awaitUp();
    }

    @Test
    void anAbortedTransactionIsPassedOverAndOddRecordsAreSetAsideWithTheirKeys() {
        start(Database.SQLITE);
        try (var producer = broker.producer(Map.of("transactional.id", topic))) {
            producer.initTransactions();
            producer.beginTransaction();
            Unchecked.run(producer.send(record(0, null, event(7)))::get);
            producer.abortTransaction();
            producer.beginTransaction();
            Unchecked.run(producer.send(new ProducerRecord<>(topic, "sipariş-1".getBytes(UTF_8), null))::get);
            Unchecked.run(producer.send(new ProducerRecord<>(topic, new byte[] {0, 1}, new byte[] {0, -1}))::get);
            Unchecked.run(producer.send(record(0, null, event(0)))::get);
            producer.commitTransaction();
        }

        assertEachOnce(1);
        var rejected = admin.all("rejected-messages");
        assertThat(each(rejected, "reason"))
                .satisfiesExactly(
                        it -> assertThat(it).contains("UTF-8"),
                        it -> assertThat(it).contains("empty"));
        assertThat(each(rejected, "key"))
                .satisfiesExactly(
                        it -> assertThat(it).startsWith("sha256:"),
                        it -> assertThat(it).isEqualTo("sipariş-1"));
    }

    @Test
    void anOffsetThatWasMirroredFromAnotherClusterSaysWhereToBegin() {
        install(Database.SQLITE);
        send(List.of("old", "older"));
        setGroupOffset(new OffsetAndMetadata(2, "another-cluster its-topic"));
        subscribe(installation.start().admin());
        send(events(0, 1));

        assertEachOnce(1);
    }

    @Test
    void anOperatorsOffsetSaysWhereToBeginAndRecordsThatExpiredUnreadAreReported() throws Exception {
        install(Database.SQLITE);
        send(List.of("old", "older"));
        setGroupOffset(new OffsetAndMetadata(2));
        Service service = installation.start();
        subscribe(service.admin());
        send(events(0, 1));
        assertEachOnce(1);
        service.close();
        send(List.of(event(8), event(9), event(1)));
        broker.admin()
                .deleteRecords(Map.of(first, RecordsToDelete.beforeOffset(5)))
                .all()
                .get();

        use(installation.start().admin());

        assertEachOnce(2);
        assertThat(admin.all("rejected-messages")).isEmpty();
        assertThat(status().text("items/0/last_error")).contains("deleted offsets 3 to 4");
    }

    @Test
    void aWrongPasswordShowsAsDownAndTheRightOneReads() {
        String login = "security.protocol=SASL_PLAINTEXT\nsasl.mechanism=PLAIN\nsasl.jaas.config="
                + "org.apache.kafka.common.security.plain.PlainLoginModule required username='%s' password='%s';";
        String guarded = "--kafka-servers=" + broker.guardedServers();
        properties = login.formatted(Broker.USER, "not-" + Broker.PASSWORD);
        install(Database.SQLITE);
        Service service = installation.with(guarded).start();
        subscribe(service.admin());
        send(events(0, 2));
        awaitDown("Authentication failed");
        assertThat(status().body()).doesNotContain(Broker.PASSWORD);

        properties = login.formatted(Broker.USER, Broker.PASSWORD);
        installation.with(flags()).with(guarded);
        service.restart();

        assertEachOnce(2);
    }

    /** Two events for each of five keys, of which one is binary. Gives the next number. */
    private int sendKeyed(int from) {
        produce(
                "none",
                IntStream.range(from, from + 10)
                        .mapToObj(n -> record(null, new byte[] {(byte) (n % 5 == 0 ? 0xFF : 'a' + n % 5)}, event(n)))
                        .toList());
        receiver.await(from);
        return from + 10;
    }

    private boolean sharedByTwo() {
        var group = Unchecked.get(
                        broker.admin().describeConsumerGroups(List.of(topic)).all()::get)
                .get(topic);
        return group.members().stream()
                        .filter(member -> !member.assignment().topicPartitions().isEmpty())
                        .count()
                == 2;
    }

    private ProducerRecord<byte[], byte[]> record(Integer partition, byte[] key, String message) {
        return new ProducerRecord<>(topic, partition, key, message.getBytes(UTF_8));
    }

    private void produce(String codec, List<ProducerRecord<byte[], byte[]>> records) {
        try (var producer = broker.producer(Map.of("compression.type", codec))) {
            records.stream().map(producer::send).toList().forEach(sent -> Unchecked.run(sent::get));
        }
    }

    private void recreate() {
        broker.deleteTopic(topic);
        broker.createTopic(topic, partitions);
    }

    /** Waits until the group is empty, as it must be for this. */
    private void setGroupOffset(OffsetAndMetadata offset) {
        eventually(() -> assertThat(broker.admin()
                        .alterConsumerGroupOffsets(topic, Map.of(first, offset))
                        .all())
                .succeedsWithin(PATIENCE));
    }

    private Map<TopicPartition, OffsetAndMetadata> groupOffsets() {
        return Unchecked.get(broker.admin().listConsumerGroupOffsets(topic).partitionsToOffsetAndMetadata()::get);
    }

    private long uncommitted() {
        var committed = groupOffsets();
        return IntStream.range(0, partitions)
                .mapToObj(number -> new TopicPartition(topic, number))
                .mapToLong(partition -> Math.abs(end(partition)
                        - committed
                                .getOrDefault(partition, new OffsetAndMetadata(0))
                                .offset()))
                .sum();
    }

    private long end(TopicPartition partition) {
        var answer = broker.admin().listOffsets(Map.of(partition, OffsetSpec.latest()));
        return Unchecked.get(answer.partitionResult(partition)::get).offset();
    }
}
