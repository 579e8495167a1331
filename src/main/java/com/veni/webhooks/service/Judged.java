package com.veni.webhooks.service;

import com.veni.webhooks.core.Refusal;
import com.veni.webhooks.core.event.Receipt;
import com.veni.webhooks.core.event.RoutedEvent;
import com.veni.webhooks.service.Publisher.Published;
import com.veni.webhooks.service.Publisher.Refused;
import com.veni.webhooks.service.Publisher.Verdict;
import java.util.ArrayList;
import java.util.List;

/** A verdict on each of some messages, and the events of those that are acceptable. */
final class Judged {
    private record Accepted(int place, RoutedEvent event) {}

    private final List<Verdict> verdicts = new ArrayList<>();
    private final List<Accepted> accepted = new ArrayList<>();

    void accept(RoutedEvent event) {
        accepted.add(new Accepted(verdicts.size(), event));
        verdicts.add(new Published(event.receipt()));
    }

    void refuse(Refusal refusal) {
        verdicts.add(new Refused(refusal));
    }

    /** Refuses some of {@link #events()} after all. */
    void refuse(List<Integer> indexes, Refusal refusal) {
        indexes.forEach(index -> verdicts.set(accepted.get(index).place(), new Refused(refusal)));
        accepted.removeIf(one -> verdicts.get(one.place()) instanceof Refused);
    }

    List<RoutedEvent> events() {
        return accepted.stream().map(Accepted::event).toList();
    }

    List<Verdict> verdicts() {
        return verdicts;
    }

    /** The verdicts with the store's receipts, which for a repeated event are the first one's. */
    List<Verdict> stored(List<Receipt> receipts) {
        for (int i = 0; i < receipts.size(); i++) {
            verdicts.set(accepted.get(i).place(), new Published(receipts.get(i)));
        }
        return verdicts;
    }
}
