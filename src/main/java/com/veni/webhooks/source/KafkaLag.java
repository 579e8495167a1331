package com.veni.webhooks.source;

import com.veni.webhooks.service.Sources;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.ListOffsetsResult;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** Compares the bookmarks with the logs' ends. It never waits, so a partition without a leader holds up no other. */
final class KafkaLag {
    private record Question(Set<TopicPartition> partitions, ListOffsetsResult starts, ListOffsetsResult ends) {}

    private final Sources.Monitor monitor;
    private final Clock clock;
    private @Nullable Question asked;
    private List<String> problems = List.of();

    KafkaLag(Sources.Monitor monitor, Clock clock) {
        this.monitor = monitor;
        this.clock = clock;
    }

    /** Reports the answer to the last question, if it has come, and asks again. */
    void check(KafkaCluster cluster, Collection<KafkaPartition> partitions) {
        if (asked != null) {
            if (!asked.starts().all().isDone() || !asked.ends().all().isDone()) {
                return;
            }
            report(asked, partitions);
        }
        Set<TopicPartition> names =
                partitions.stream().map(partition -> partition.name).collect(Collectors.toSet());
        asked = new Question(
                names, cluster.offsets(names, OffsetSpec.earliest()), cluster.offsets(names, OffsetSpec.latest()));
    }

    private void report(Question answered, Collection<KafkaPartition> partitions) {
        List<String> silent = new ArrayList<>();
        long waiting = 0;
        long oldest = Long.MAX_VALUE;
        for (KafkaPartition partition : partitions) {
            if (!answered.partitions().contains(partition.name)) {
                continue;
            }
            try {
                long read =
                        partition.nextToStore().map(OffsetAndMetadata::offset).orElse(0L);
                long behind = offset(answered.ends(), partition) - Math.max(read, offset(answered.starts(), partition));
                if (behind > 0) {
                    waiting += behind;
                    partition.behindSince = partition.behindSince == null ? clock.millis() : partition.behindSince;
                    oldest = Math.min(oldest, partition.behindSince);
                } else {
                    partition.behindSince = null;
                }
            } catch (KafkaException e) {
                silent.add("No leader answers for " + partition.name + ".");
            }
        }
        problems = silent;
        if (silent.isEmpty() || waiting > 0) {
            monitor.lag(waiting, waiting == 0 ? null : oldest);
        }
    }

    private static long offset(ListOffsetsResult answer, KafkaPartition partition) {
        return KafkaCluster.await(answer.partitionResult(partition.name)).offset();
    }

    /** A sentence on each partition that was out of reach at the last answer. */
    List<String> problems() {
        return problems;
    }
}
