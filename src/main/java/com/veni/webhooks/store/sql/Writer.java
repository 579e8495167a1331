package com.veni.webhooks.store.sql;

import static java.util.Objects.requireNonNull;

import com.google.common.util.concurrent.Uninterruptibles;
import com.veni.webhooks.core.Limits;
import com.veni.webhooks.core.Refusal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jdbi.v3.core.JdbiException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The node's one writer. It has no timer: whatever arrives during one commit shares the next. Writes are committed,
 * and their futures completed, in the order of their submission, except among those that share a commit and for
 * {@link Operation#patient() patient} ones. Nothing passes, or is passed by, a write that runs alone.
 */
public final class Writer implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Writer.class);
    /** Keeps one commit short enough that nobody waits long behind it. */
    private static final int COMMIT_BYTES = 8 << 20;
    /** A deadlock, or a key that another node inserted first, does not happen again on the next try. */
    private static final int TRIES_ALONE = 3;
    /** With fewer callers waiting than this, a second commit costs more than their earlier answer gains. */
    private static final int CROWD = 48;

    /** A kind of write that serves many callers at once. */
    public interface Operation<I, O> {
        /** One result for each input, in order. May be called again for the same inputs after a rollback. */
        List<O> apply(Tx tx, List<I> inputs);

        /** Within a commit, lower ranks go first. */
        default int rank() {
            return 0;
        }

        /** Whether no caller waits for it. It then lets a crowd go first, and is written while they make their next calls. */
        default boolean patient() {
            return false;
        }

        default void rolledBack() {}
    }

    /** Hears of each commit, on the writer's thread. */
    public interface Watcher {
        default void committed(long nanos) {}

        default void unavailable() {}
    }

    private record Write<I, O>(
            Operation<I, O> operation, I input, int bytes, boolean alone, CompletableFuture<O> result) {}

    private final Database database;
    private final Consumer<Tx> atBegin;
    private final BlockingQueue<Write<?, ?>> queue = new LinkedBlockingQueue<>();
    private final AtomicLong queuedBytes = new AtomicLong();
    private final AtomicLong outages = new AtomicLong();
    private final long mostQueuedBytes =
            Math.max(Limits.BATCH_BYTES, Runtime.getRuntime().maxMemory() / 8);
    private final Thread thread = new Thread(this::run, "writer");
    private volatile Watcher watcher = new Watcher() {};
    /** The patient writes that were left out of the last commit. */
    private List<Write<?, ?>> passedOver = List.of();

    private volatile long node;
    private volatile boolean closed;

    public Writer(Database database, Consumer<Tx> atBegin) {
        this.database = database;
        this.atBegin = atBegin;
        thread.setDaemon(true);
        thread.start();
    }

    public void watch(Watcher watcher) {
        this.watcher = watcher;
    }

    /** Whose lease each transaction checks. */
    public void actFor(long node) {
        this.node = node;
    }

    /** Whether new events should be turned away, so that the queue stays bounded. */
    public boolean behind() {
        return queuedBytes.get() > mostQueuedBytes;
    }

    /** How many commits have failed for an outage. */
    public long outages() {
        return outages.get();
    }

    public <I, O> CompletableFuture<O> submit(Operation<I, O> operation, I input, int bytes) {
        return enqueue(new Write<>(operation, input, bytes, false, new CompletableFuture<>()));
    }

    /** Runs the work in a transaction that it shares with nothing. */
    public <O> CompletableFuture<O> alone(Function<Tx, O> work) {
        Operation<Function<Tx, O>, O> call =
                (tx, inputs) -> List.of(inputs.get(0).apply(tx));
        return enqueue(new Write<>(call, work, 0, true, new CompletableFuture<>()));
    }

    private <O> CompletableFuture<O> enqueue(Write<?, O> write) {
        queuedBytes.addAndGet(write.bytes());
        queue.add(write);
        if (closed) {
            failQueued();
        }
        return write.result();
    }

    private void run() {
        try {
            while (!closed || !passedOver.isEmpty()) {
                commit(nextGroup(), 1);
            }
        } catch (InterruptedException e) {
            // Closed while idle.
        }
    }

    private List<Write<?, ?>> nextGroup() throws InterruptedException {
        List<Write<?, ?>> group = new ArrayList<>(passedOver);
        passedOver = List.of();
        Write<?, ?> head = queue.peek();
        if (group.isEmpty() || (head != null && !head.alone())) {
            List<Write<?, ?>> fresh = take();
            Map<Boolean, List<Write<?, ?>>> byPatience = fresh.stream()
                    .collect(
                            Collectors.partitioningBy(write -> write.operation().patient()));
            List<Write<?, ?>> awaited = requireNonNull(byPatience.get(false));
            passedOver = awaited.size() < CROWD ? List.of() : requireNonNull(byPatience.get(true));
            group.addAll(passedOver.isEmpty() ? fresh : awaited);
        }
        return group;
    }

    private List<Write<?, ?>> take() throws InterruptedException {
        List<Write<?, ?>> group = new ArrayList<>();
        Write<?, ?> first = queue.take();
        group.add(first);
        long bytes = first.bytes();

        for (Write<?, ?> next = queue.peek();
                !first.alone() && next != null && !next.alone() && bytes < COMMIT_BYTES && queue.remove(next);
                next = queue.peek()) {
            group.add(next);
            bytes += next.bytes();
        }
        queuedBytes.addAndGet(-bytes);
        return group;
    }

    private void commit(List<Write<?, ?>> writes, int tries) {
        Map<Operation<?, ?>, List<Write<?, ?>>> kinds = new LinkedHashMap<>();
        writes.forEach(write -> kinds.computeIfAbsent(write.operation(), kind -> new ArrayList<>())
                .add(write));
        List<List<Write<?, ?>>> groups = new ArrayList<>(kinds.values());
        groups.sort(Comparator.comparingInt(group -> group.get(0).operation().rank()));
        List<Runnable> answers = new ArrayList<>();
        long began = System.nanoTime();
        try {
            database.inWriteTransaction(handle -> {
                Tx tx = database.dialect().begin(handle, node);
                atBegin.accept(tx);
                groups.forEach(group -> answers.add(apply(tx, group)));
                return true;
            });
        } catch (RuntimeException | Error failure) {
            kinds.keySet().forEach(Operation::rolledBack);
            recover(writes, tries, failure, answers.size() == groups.size());
            return;
        }
        watcher.committed(System.nanoTime() - began);
        answers.forEach(Runnable::run);
    }

    @SuppressWarnings("unchecked") // the group was gathered by operation
    private static <I, O> Runnable apply(Tx tx, List<Write<?, ?>> group) {
        List<Write<I, O>> writes = (List<Write<I, O>>) (List<?>) group;
        List<O> results = writes.get(0)
                .operation()
                .apply(tx, writes.stream().map(Write::input).toList());
        return () -> {
            for (int i = 0; i < writes.size(); i++) {
                writes.get(i).result().complete(results.get(i));
            }
        };
    }

    private void recover(List<Write<?, ?>> writes, int tries, Throwable failure, boolean mayHaveCommitted) {
        if (mayHaveCommitted || (failure instanceof Refusal refusal && refusal.kind() == Refusal.Kind.UNAVAILABLE)) {
            outages.incrementAndGet();
            watcher.unavailable();
            writes.forEach(write -> write.result().completeExceptionally(Database.unavailable()));
            // Those behind would each wait out the same time limit.
            failQueued();
        } else if (writes.size() > 1) {
            // One bad write must not fail its neighbours.
            writes.forEach(write -> commit(List.of(write), 1));
        } else if (failure instanceof JdbiException && tries < TRIES_ALONE) {
            commit(writes, tries + 1);
        } else {
            if (!(failure instanceof Refusal)) {
                LOG.error("A write failed", failure);
            }
            writes.get(0).result().completeExceptionally(failure);
        }
    }

    private void failQueued() {
        List<Write<?, ?>> waiting = new ArrayList<>();
        queue.drainTo(waiting);
        for (Write<?, ?> write : waiting) {
            queuedBytes.addAndGet(-write.bytes());
            write.result().completeExceptionally(Database.unavailable());
        }
    }

    /** Lets the commit in progress end, and fails what has not begun. */
    @Override
    public void close() {
        closed = true;
        thread.interrupt();
        Uninterruptibles.joinUninterruptibly(thread);
        failQueued();
    }
}
