package com.veni.webhooks.source;

import static java.util.Objects.requireNonNull;

import com.veni.webhooks.core.source.Bookmark;
import com.veni.webhooks.service.Feed;
import com.veni.webhooks.service.Sources;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.LogTruncationException;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;

/**
 * One member of the consumer group, for as long as the topics stay the ones that it began with. It reads from the
 * bookmarks. The group's offsets only follow them, for Kafka's own tools and for a database that starts empty.
 */
final class KafkaSession implements ConsumerRebalanceListener, AutoCloseable {
    private static final Duration POLL = Duration.ofMillis(100);
    /** A batch that needs a second try waits this long for it. */
    private static final Duration POLL_WHILE_STORING = Duration.ofMillis(10);

    private static final Duration FAREWELL = Duration.ofSeconds(1);

    final Map<String, KafkaCluster.Topic> topics;
    private final KafkaCluster cluster;
    private final String clusterId;
    private final Sources sources;
    private final Consumer<byte[], byte[]> consumer;
    private final Map<TopicPartition, KafkaPartition> partitions = new HashMap<>();
    private Feed feed;
    private Map<TopicPartition, OffsetAndMetadata> committed = Map.of();
    private boolean joined;

    KafkaSession(
            KafkaSettings settings, KafkaCluster cluster, Map<String, KafkaCluster.Topic> topics, Sources sources) {
        this.topics = topics;
        this.cluster = cluster;
        this.clusterId = cluster.id();
        this.sources = sources;
        this.feed = sources.newFeed();
        this.consumer = new KafkaConsumer<>(settings.properties());
    }

    boolean joined() {
        return joined;
    }

    Collection<KafkaPartition> partitions() {
        return partitions.values();
    }

    ConsumerRecords<byte[], byte[]> poll() {
        if (consumer.subscription().isEmpty()) {
            consumer.subscribe(topics.keySet(), this);
        }
        ConsumerRecords<byte[], byte[]> records = consumer.poll(feed.idle() ? POLL : POLL_WHILE_STORING);
        if (records.isEmpty()) {
            feed.finish();
        }
        return records;
    }

    /** The bookmarks are read later, since an outage of our database must not fail the rebalance. */
    @Override
    public void onPartitionsAssigned(Collection<TopicPartition> assigned) {
        joined = true;
        committed = Map.of();
        for (TopicPartition name : assigned) {
            partitions.put(
                    name,
                    new KafkaPartition(
                            name,
                            clusterId,
                            requireNonNull(topics.get(name.topic())).id()));
            // The consumer insists on some position.
            consumer.seek(name, 0);
        }
        consumer.pause(assigned);
    }

    @Override
    public void onPartitionsRevoked(Collection<TopicPartition> revoked) {
        joined = false;
        revoked.forEach(partitions::remove);
    }

    /** Forgets what was fetched but not stored. */
    void rewind() {
        feed = sources.newFeed();
        partitions.values().forEach(partition -> partition.placed = false);
        consumer.pause(partitions.keySet());
    }

    /** Sets the paused partitions going from their bookmarks; without one, from the group's offset or the start. */
    void place() {
        for (KafkaPartition partition : partitions.values()) {
            if (!partition.placed) {
                partition.readBookmark(sources);
                if (partition.next().isEmpty()) {
                    groupOffset(partition).ifPresent(adopted -> jump(Map.of(partition.name, adopted)));
                }
                partition
                        .next()
                        .ifPresentOrElse(
                                next -> consumer.seek(partition.name, next),
                                () -> consumer.seekToBeginning(Set.of(partition.name)));
                consumer.resume(Set.of(partition.name));
                partition.placed = true;
            }
        }
    }

    private Optional<OffsetAndMetadata> groupOffset(KafkaPartition partition) {
        return Optional.ofNullable(consumer.committed(Set.of(partition.name), KafkaCluster.PATIENCE)
                        .get(partition.name))
                .filter(partition::meantForThisTopic);
    }

    /** Stores the records, in batches of a bounded size. */
    void take(ConsumerRecords<byte[], byte[]> records) {
        Feed.Batch batch = new Feed.Batch();
        Map<TopicPartition, OffsetAndMetadata> next = new HashMap<>();
        for (TopicPartition name : records.partitions()) {
            List<ConsumerRecord<byte[], byte[]>> fetched = records.records(name);
            long written = fetched.get(0).timestamp();
            partition(name).behindSince = written < 0 ? null : written;
            for (ConsumerRecord<byte[], byte[]> record : fetched) {
                if (batch.full()) {
                    send(batch, next);
                    batch = new Feed.Batch();
                    next.clear();
                }
                batch.add(KafkaPartition.message(record));
                next.put(name, new OffsetAndMetadata(record.offset() + 1, record.leaderEpoch(), ""));
            }
        }
        // These also pass over transaction markers and aborted records. One that has not moved comes without its epoch.
        records.nextOffsets().forEach((name, offset) -> {
            if (!partition(name).standsAt(offset.offset())) {
                next.put(name, offset);
            }
        });
        if (!next.isEmpty()) {
            send(batch, next);
        }
    }

    private void send(Feed.Batch batch, Map<TopicPartition, OffsetAndMetadata> next) {
        Map<KafkaPartition, Bookmark.Move> moves = new HashMap<>();
        next.forEach(
                (name, offset) -> moves.put(partition(name), partition(name).moveTo(offset)));
        feed.send(batch, List.copyOf(moves.values()), () -> moves.forEach(KafkaPartition::stored));
    }

    private void jump(Map<TopicPartition, OffsetAndMetadata> next) {
        send(new Feed.Batch(), next);
        feed.finish();
    }

    /** Goes on from the nearest offset that the log still has, and says what Kafka lost. */
    String skipGap(OffsetOutOfRangeException gap) {
        Map<TopicPartition, OffsetAndMetadata> divergent =
                gap instanceof LogTruncationException cut ? cut.divergentOffsets() : Map.of();
        Map<TopicPartition, OffsetAndMetadata> next = new HashMap<>();
        List<String> losses = new ArrayList<>();
        gap.offsetOutOfRangePartitions().forEach((name, wanted) -> {
            long nearest = divergent.containsKey(name)
                    ? divergent.get(name).offset()
                    : Math.max(
                            offset(name, OffsetSpec.earliest()), Math.min(wanted, offset(name, OffsetSpec.latest())));
            next.put(name, new OffsetAndMetadata(nearest));
            losses.add(
                    nearest > wanted
                            ? "Kafka deleted offsets %d to %d of %s before they were read."
                                    .formatted(wanted, nearest - 1, name)
                            : "Kafka cut %s back from offset %d to %d, so reading goes on from there."
                                    .formatted(name, wanted, nearest));
        });
        jump(next);
        rewind();
        return String.join(" ", losses);
    }

    private long offset(TopicPartition name, OffsetSpec which) {
        return KafkaCluster.await(cluster.offsets(Set.of(name), which).partitionResult(name))
                .offset();
    }

    private KafkaPartition partition(TopicPartition name) {
        return requireNonNull(partitions.get(name));
    }

    /** Lets the group's offsets catch up with the bookmarks. One that fails is made again at the next call. */
    void commit() {
        Map<TopicPartition, OffsetAndMetadata> durable = durable();
        if (!durable.equals(committed)) {
            consumer.commitAsync(durable, (offsets, failure) -> committed = failure == null ? durable : Map.of());
        }
    }

    void commitLast() {
        try {
            feed.finish();
        } catch (RuntimeException notStored) {
            // The partitions' next reader takes those records.
        }
        try {
            consumer.commitSync(durable(), FAREWELL);
        } catch (KafkaException unreachable) {
            // The partitions' next reader commits them.
        }
    }

    private Map<TopicPartition, OffsetAndMetadata> durable() {
        Map<TopicPartition, OffsetAndMetadata> offsets = new HashMap<>();
        partitions.forEach((name, partition) -> partition.forGroup().ifPresent(offset -> offsets.put(name, offset)));
        return offsets;
    }

    @Override
    public void close() {
        try {
            consumer.close(CloseOptions.timeout(FAREWELL));
        } catch (KafkaException unreachable) {
            // The group drops a silent member.
        }
    }
}
