package com.veni.webhooks.service;

import com.veni.webhooks.core.Ids;
import com.veni.webhooks.core.Page;
import com.veni.webhooks.core.Refusal;
import com.veni.webhooks.core.event.Receipt;
import com.veni.webhooks.core.registry.Actor;
import com.veni.webhooks.core.source.Progress;
import com.veni.webhooks.core.source.Reason;
import com.veni.webhooks.core.source.RejectedMessage;
import com.veni.webhooks.store.SourceStore;
import com.veni.webhooks.store.Store;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** The messages that a source set aside. A retried one leaves the list in the commit that makes it an event. */
public final class RejectedMessages {
    /** @param remaining how many are on the list afterwards */
    public record Retried(long published, long remaining) {}

    private final Store store;
    private final SourceStore messages;
    private final Publisher publisher;
    private final Clock clock;

    RejectedMessages(Store store, Publisher publisher, Clock clock) {
        this.store = store;
        this.messages = store.sources();
        this.publisher = publisher;
        this.clock = clock;
    }

    /** Each with the start of its body. */
    public Page<RejectedMessage> list(Actor actor, Page.Request page) {
        Access.requireOperator(actor);
        return messages.rejected(page);
    }

    public long count(Actor actor) {
        Access.requireOperator(actor);
        return messages.countRejected();
    }

    public RejectedMessage get(Actor actor, String id) {
        Access.requireOperator(actor);
        return Ids.parse(id).flatMap(messages::rejected).orElseThrow(RejectedMessages::gone);
    }

    /** If the message is refused again, that refusal is thrown, and becomes its reason. */
    public Receipt retry(Actor actor, String id) {
        RejectedMessage message = get(actor, id);
        try {
            Publisher.Verdict verdict = publish(List.of(message)).get(0);
            if (verdict instanceof Publisher.Refused refused) {
                throw refused.refusal();
            }
            Receipt receipt = ((Publisher.Published) verdict).receipt();
            audit(actor, "retried", message.id().toString(), "event " + receipt.id());
            return receipt;
        } catch (Progress.Overtaken e) {
            throw gone();
        }
    }

    /** Retries, oldest first, all that are on the list now. */
    public Retried retryAll(Actor actor) {
        Access.requireOperator(actor);
        long last = messages.lastRejected();
        long after = 0;
        long published = 0;
        for (List<RejectedMessage> batch = messages.retriable(after, last);
                !batch.isEmpty();
                batch = messages.retriable(after, last)) {
            try {
                published += publish(batch).stream()
                        .filter(Publisher.Published.class::isInstance)
                        .count();
                after = batch.get(batch.size() - 1).seq();
            } catch (Progress.Overtaken e) {
                // Someone retried or discarded one of them, so the batch is read again.
            }
        }
        if (published > 0) {
            audit(actor, "retried", "all", published + " published");
        }
        return new Retried(published, messages.countRejected());
    }

    public void discard(Actor actor, String id) {
        RejectedMessage message = get(actor, id);
        store.change(actor, clock.millis(), change -> {
            if (!change.discard(message)) {
                throw gone();
            }
            change.audit(
                    null,
                    "rejected_message.discarded",
                    message.id().toString(),
                    message.message().origin());
            return true;
        });
    }

    private List<Publisher.Verdict> publish(List<RejectedMessage> batch) {
        List<Publisher.Verdict> verdicts = publisher.publishEach(
                batch.stream().map(RejectedMessage::message).toList(),
                judged -> new Progress(
                        List.of(),
                        List.of(),
                        IntStream.range(0, batch.size())
                                .filter(i -> judged.get(i) instanceof Publisher.Published)
                                .mapToObj(i -> batch.get(i).seq())
                                .toList()));
        Map<Long, Reason> changed = new TreeMap<>();
        for (int i = 0; i < batch.size(); i++) {
            if (verdicts.get(i) instanceof Publisher.Refused refused
                    && !refused.reason().equals(batch.get(i).reason())) {
                changed.put(batch.get(i).seq(), refused.reason());
            }
        }
        messages.restate(changed);
        return verdicts;
    }

    private void audit(Actor actor, String action, String subject, String detail) {
        store.change(actor, clock.millis(), change -> {
            change.audit(null, "rejected_message." + action, subject, detail);
            return true;
        });
    }

    private static Refusal gone() {
        return Refusal.of(
                Refusal.Kind.NOT_FOUND, "There is no such rejected message. It may have been retried or discarded.");
    }
}
