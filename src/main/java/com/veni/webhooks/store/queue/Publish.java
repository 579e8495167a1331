package com.veni.webhooks.store.queue;

import com.veni.webhooks.core.delivery.Claim;
import com.veni.webhooks.core.delivery.Job;
import com.veni.webhooks.core.event.Receipt;
import com.veni.webhooks.core.event.RoutedEvent;
import com.veni.webhooks.core.source.Progress;
import com.veni.webhooks.store.sql.Tx;
import com.veni.webhooks.store.sql.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.UUID;

/** Stores publishers' requests, each whole or not at all. */
public final class Publish implements Writer.Operation<Publish.Request, Publish.Result> {

    /** @param reserved the deliveries that {@code node} has room to send at once */
    public record Request(
            List<RoutedEvent> events, Progress progress, long directoryVersion, long node, Set<UUID> reserved) {}

    public sealed interface Result {}

    /** A repeated event's receipt is the first one's, and has another id than the event. */
    public record Stored(List<Receipt> receipts, List<Job> claimed) implements Result {}

    public record KeyReused(List<Integer> indexes) implements Result {}

    public record Outdated() implements Result {}

    public record Overtaken() implements Result {}

    @Override
    public List<Result> apply(Tx tx, List<Request> requests) {
        List<RoutedEvent> all = new ArrayList<>();
        requests.forEach(request -> all.addAll(request.events()));
        OnceKeys keys = new OnceKeys(tx, all);
        EventRows rows = new EventRows(tx, all);
        KeyOrder order = new KeyOrder(tx, all);
        List<Result> results = new ArrayList<>(requests.size());
        for (Request request : requests) {
            try {
                if (request.directoryVersion() < tx.directoryVersion()) {
                    results.add(new Outdated());
                } else if (ProgressRows.overtaken(tx, request.progress())) {
                    results.add(new Overtaken());
                } else {
                    results.add(add(tx, request, keys.take(request.events()), rows, order));
                    ProgressRows.write(tx, request.progress());
                }
            } catch (OnceKeys.Reused e) {
                results.add(new KeyReused(e.indexes));
            }
        }
        keys.insert();
        rows.insert();
        return results;
    }

    private static Stored add(Tx tx, Request request, List<Receipt> receipts, EventRows rows, KeyOrder order) {
        List<Job> claimed = new ArrayList<>();
        for (int e = 0; e < receipts.size(); e++) {
            RoutedEvent event = request.events().get(e);
            if (!receipts.get(e).id().equals(event.id())) {
                continue;
            }
            long seq = rows.addEvent(event);
            for (int i = 0; i < event.routes().size(); i++) {
                RoutedEvent.Route route = event.routes().get(i);
                boolean first = order.join(event, route);
                boolean reserved = first
                        && tx.leasedTo(request.node())
                        && request.reserved().contains(route.delivery());
                Claim claim = rows.addDelivery(event, seq, i, reserved ? request.node() : 0);
                if (claim != null) {
                    claimed.add(new Job(claim, event.event()));
                }
            }
        }
        return new Stored(receipts, claimed);
    }
}
