package com.veni.webhooks.service;

import com.veni.webhooks.core.Futures;
import com.veni.webhooks.core.Limits;
import com.veni.webhooks.core.Texts;
import com.veni.webhooks.core.delivery.Dispatch;
import com.veni.webhooks.core.source.Bookmark;
import com.veni.webhooks.core.source.Message;
import com.veni.webhooks.core.source.Progress;
import java.time.Clock;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Stores one source's messages in order, the next batch on its way before the last is on disk. Each
 * batch is one commit, which makes each message an event or sets it aside, and moves the bookmarks. For one thread.
 *
 * <p>A failure drops the batches that are on their way. They may still be stored, so the reader must go back to the
 * stored bookmarks. {@link Progress.Overtaken} says that someone else has moved one.
 */
public final class Feed {
    private static final Logger LOG = LoggerFactory.getLogger(Feed.class);
    /** With more in a batch, or more batches ahead, the collector spends longer on them than the writer gains. */
    public static final int BATCH_MESSAGES = 750;

    private static final int BATCHES_AHEAD = 1;

    /** Messages that are gathered for one commit. */
    public static final class Batch {
        private final List<Message> messages = new ArrayList<>();
        private long bytes;

        public void add(Message message) {
            messages.add(message);
            bytes += message.body().length;
        }

        public boolean full() {
            return full(messages.size(), bytes);
        }

        public static boolean full(int messages, long bytes) {
            return messages >= BATCH_MESSAGES || bytes >= Limits.SOURCE_BATCH_BYTES;
        }
    }

    private record Sent(
            List<Message> messages,
            Function<List<Publisher.Verdict>, Progress> progress,
            CompletableFuture<List<Publisher.Verdict>> firstTry,
            Runnable onStored) {}

    private final Publisher publisher;
    private final Clock clock;
    private final Queue<Sent> ahead = new ArrayDeque<>();

    Feed(Publisher publisher, Clock clock) {
        this.publisher = publisher;
        this.clock = clock;
    }

    /**
     * Waits only if too many batches are on their way.
     *
     * @param onStored runs within this or a later call, once the batch is on disk
     */
    public void send(Batch batch, List<Bookmark.Move> moves, Runnable onStored) {
        Function<List<Publisher.Verdict>, Progress> progress =
                verdicts -> new Progress(moves, rejections(batch.messages, verdicts), List.of());
        ahead.add(new Sent(batch.messages, progress, publisher.tryEach(batch.messages, progress), onStored));
        // What chains on a batch that took a second try has failed with it, and so would a new one.
        if (ahead.size() > BATCHES_AHEAD && !settleOldest()) {
            finish();
        }
    }

    /** Waits until all that was sent is stored. */
    public void finish() {
        while (!idle()) {
            settleOldest();
        }
    }

    public boolean idle() {
        return ahead.isEmpty();
    }

    /** Says whether the first try was enough. */
    private boolean settleOldest() {
        Sent sent = ahead.remove();
        try {
            warnOfRefused(sent, outcome(sent));
        } catch (RuntimeException | Error failure) {
            ahead.clear();
            throw failure;
        }
        sent.onStored().run();
        return !sent.firstTry().isCompletedExceptionally();
    }

    private List<Publisher.Verdict> outcome(Sent sent) {
        try {
            return Futures.await(sent.firstTry());
        } catch (Dispatch.Outdated | Dispatch.KeyReused | Progress.Overtaken nothingWasStored) {
            return publisher.publishEach(sent.messages(), sent.progress());
        }
    }

    private List<Progress.Rejection> rejections(List<Message> messages, List<Publisher.Verdict> verdicts) {
        List<Progress.Rejection> rejected = new ArrayList<>();
        for (int i = 0; i < verdicts.size(); i++) {
            if (verdicts.get(i) instanceof Publisher.Refused refused) {
                rejected.add(new Progress.Rejection(messages.get(i), refused.reason(), clock.millis()));
            }
        }
        return rejected;
    }

    private static void warnOfRefused(Sent sent, List<Publisher.Verdict> verdicts) {
        long refused =
                verdicts.stream().filter(Publisher.Refused.class::isInstance).count();
        if (refused > 0) {
            LOG.warn(
                    "Set aside {} from the {} source; see GET /api/v1/rejected-messages",
                    refused == 1 ? "a message" : refused + " messages",
                    Texts.of(sent.messages().get(0).source()));
        }
    }
}
