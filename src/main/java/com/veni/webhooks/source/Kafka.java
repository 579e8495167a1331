package com.veni.webhooks.source;

import com.veni.webhooks.core.Refusal;
import com.veni.webhooks.core.source.Progress;
import com.veni.webhooks.core.source.SourceKind;
import com.veni.webhooks.service.Sources;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.errors.RetriableException;
import org.jspecify.annotations.Nullable;

/**
 * Turns the records of Kafka topics into events.
 *
 * <p>A record does not say which topic of its name it came from. So the topics' ids are asked for before a session
 * begins and again after each fetch: if they are the same, the records belong to those ids' bookmarks.
 */
public final class Kafka implements Pump.Reader {
    private static final Duration NO_TOPICS = Duration.ofSeconds(1);
    /** Longer than a rebalance that waits for a crashed member. */
    private static final int CHECKS_TO_JOIN = 30;

    private final KafkaSettings settings;
    private final Sources sources;
    private final Sources.Monitor monitor;
    private final KafkaLag lag;
    private final EverySecond check = new EverySecond();
    private @Nullable KafkaCluster cluster;
    private @Nullable KafkaSession session;
    private int checksOutsideGroup;

    private Kafka(KafkaSettings settings, Sources sources, Sources.Monitor monitor, Clock clock) {
        this.settings = settings;
        this.sources = sources;
        this.monitor = monitor;
        this.lag = new KafkaLag(monitor, clock);
    }

    public static Pump start(KafkaSettings settings, Sources sources, Clock clock) {
        return new Pump(SourceKind.KAFKA, sources, monitor -> new Kafka(settings, sources, monitor, clock));
    }

    @Override
    public Duration runOnce() {
        try {
            if (cluster == null) {
                cluster = new KafkaCluster(settings);
            }
            if (check.due() || session == null) {
                check(cluster);
            }
            if (session == null) {
                return NO_TOPICS;
            }
            read(cluster, session);
            return Duration.ZERO;
        } catch (Refusal | Progress.Overtaken | Pump.Down | RetriableException passing) {
            // Staying in the group spares the other nodes a rebalance.
            if (session != null) {
                session.rewind();
            }
            throw passing;
        } catch (RuntimeException | Error failure) {
            close();
            throw failure;
        }
    }

    private void check(KafkaCluster cluster) {
        KafkaCluster.Topics topics = cluster.topics();
        if (session != null && !session.topics.equals(topics.readable())) {
            endSession();
        }
        if (session == null && !topics.readable().isEmpty()) {
            session = new KafkaSession(settings, cluster, topics.readable(), sources);
        }
        lag.check(cluster, session == null ? List.of() : session.partitions());
        List<String> problems = new ArrayList<>(topics.unreadable().values());
        problems.addAll(lag.problems());
        checksOutsideGroup = session == null || session.joined() ? 0 : checksOutsideGroup + 1;
        if (checksOutsideGroup > CHECKS_TO_JOIN) {
            problems.add("The brokers answer, but the consumer group cannot be joined. Check its coordinator.");
        }
        if (!problems.isEmpty()) {
            monitor.down(String.join(" ", problems));
        } else if (checksOutsideGroup == 0) {
            monitor.up();
        }
        if (session != null && session.joined()) {
            session.commit();
        }
    }

    private void read(KafkaCluster cluster, KafkaSession session) {
        try {
            ConsumerRecords<byte[], byte[]> records = session.poll();
            if (!records.isEmpty() || !records.nextOffsets().isEmpty()) {
                if (!current(cluster, session)) {
                    return;
                }
                session.take(records);
            }
        } catch (OffsetOutOfRangeException gap) {
            if (!current(cluster, session)) {
                return;
            }
            monitor.down(session.skipGap(gap));
        }
        session.place();
    }

    /** Whether the topics are still the session's. If not, it ends. */
    private boolean current(KafkaCluster cluster, KafkaSession session) {
        boolean same = session.topics.equals(cluster.topics().readable());
        if (!same) {
            endSession();
        }
        return same;
    }

    private void endSession() {
        KafkaSession ending = session;
        session = null;
        if (ending != null) {
            ending.close();
        }
    }

    @Override
    public void close() {
        if (session != null) {
            session.commitLast();
        }
        endSession();
        if (cluster != null) {
            cluster.close();
            cluster = null;
        }
    }
}
