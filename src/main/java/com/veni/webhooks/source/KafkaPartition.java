package com.veni.webhooks.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Utf8;
import com.google.common.hash.Hashing;
import com.veni.webhooks.core.Limits;
import com.veni.webhooks.core.Texts;
import com.veni.webhooks.core.source.Bookmark;
import com.veni.webhooks.core.source.Message;
import com.veni.webhooks.core.source.SourceKind;
import com.veni.webhooks.service.Sources;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Optional;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.jspecify.annotations.Nullable;

/** One partition that this node reads. Its bookmark goes by the topic's id, so a re-created topic starts afresh. */
final class KafkaPartition {
    private static final int NO_EPOCH = -1;

    final TopicPartition name;
    private final String clusterId;
    private final String label;

    /** Whether the consumer stands at the bookmark. Until it does, the partition is paused. */
    boolean placed;

    /** As the last batch that was sent on leaves it. */
    private Bookmark bookmark;

    private Bookmark stored;

    /** When the last record that was read had been written; null while none waits. */
    @Nullable
    Long behindSince;

    KafkaPartition(TopicPartition name, String clusterId, Uuid topicId) {
        this.name = name;
        this.clusterId = clusterId;
        this.label = clusterId + " " + topicId;
        this.bookmark = Bookmark.unread("kafka " + topicId + " " + name.partition());
        this.stored = bookmark;
    }

    void readBookmark(Sources sources) {
        bookmark = sources.bookmark(bookmark.name());
        stored = bookmark;
    }

    void stored(Bookmark.Move move) {
        stored = move.to();
    }

    /** The first offset not yet taken. The leader's epoch shows if the log was cut. */
    Optional<OffsetAndMetadata> next() {
        return offset(bookmark);
    }

    /** The first offset whose record is not known to be on disk. */
    Optional<OffsetAndMetadata> nextToStore() {
        return offset(stored);
    }

    private static Optional<OffsetAndMetadata> offset(Bookmark bookmark) {
        if (bookmark.isUnread()) {
            return Optional.empty();
        }
        ByteBuffer position = ByteBuffer.wrap(bookmark.position());
        long offset = position.getLong();
        return Optional.of(
                new OffsetAndMetadata(offset, Optional.of(position.getInt()).filter(e -> e != NO_EPOCH), ""));
    }

    boolean standsAt(long offset) {
        return next().filter(next -> next.offset() == offset).isPresent();
    }

    /** The next offset, labelled. It has no epoch, which would mislead a reader of the topic's successor. */
    Optional<OffsetAndMetadata> forGroup() {
        return nextToStore().map(next -> new OffsetAndMetadata(next.offset(), label));
    }

    Bookmark.Move moveTo(OffsetAndMetadata next) {
        Bookmark.Move move = bookmark.moveTo(ByteBuffer.allocate(Long.BYTES + Integer.BYTES)
                .putLong(next.offset())
                .putInt(next.leaderEpoch().orElse(NO_EPOCH))
                .array());
        bookmark = move.to();
        return move;
    }

    /**
     * A late commit for a deleted topic can land on its successor. An operator's offsets have no label, and a mirror's
     * have another cluster's.
     */
    boolean meantForThisTopic(OffsetAndMetadata committed) {
        return !committed.metadata().startsWith(clusterId + " ")
                || committed.metadata().equals(label);
    }

    static Message message(ConsumerRecord<byte[], byte[]> record) {
        byte[] value = record.value() == null ? new byte[0] : record.value();
        var trace = record.headers().lastHeader("traceparent");
        return new Message(
                SourceKind.KAFKA,
                "topic " + record.topic() + ", partition " + record.partition() + ", offset " + record.offset(),
                orderingKey(record.key()),
                trace == null || trace.value() == null ? null : new String(trace.value(), UTF_8),
                value.length > Message.KEPT_BYTES ? Arrays.copyOf(value, Message.KEPT_BYTES) : value,
                value.length);
    }

    /** A key that is binary or too long still orders its records, under its hash. */
    private static @Nullable String orderingKey(byte @Nullable [] key) {
        if (key == null || key.length == 0) {
            return null;
        }
        String text = new String(key, UTF_8);
        return Utf8.isWellFormed(key) && text.length() <= Limits.SHORT_TEXT && Texts.printable(text)
                ? text
                : "sha256:" + Hashing.sha256().hashBytes(key);
    }
}
