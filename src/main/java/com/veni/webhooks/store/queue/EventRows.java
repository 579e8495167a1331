package com.veni.webhooks.store.queue;

import static java.util.Objects.requireNonNull;

import com.veni.webhooks.core.Texts;
import com.veni.webhooks.core.delivery.Attempt;
import com.veni.webhooks.core.delivery.Claim;
import com.veni.webhooks.core.delivery.ExhaustedReason;
import com.veni.webhooks.core.delivery.Exposure;
import com.veni.webhooks.core.delivery.Next;
import com.veni.webhooks.core.delivery.Outcome;
import com.veni.webhooks.core.event.EventRequest;
import com.veni.webhooks.core.event.RoutedEvent;
import com.veni.webhooks.store.sql.Bulk;
import com.veni.webhooks.store.sql.Rows;
import com.veni.webhooks.store.sql.Tx;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gathers new events with their deliveries, and inserts them with one statement each. */
public final class EventRows {
    private static final Bulk.Insert EVENTS = new Bulk.Insert("events", Bulk.columns("""
            seq int8, id bytea, name text, created_at int8, fanout int4, restaurant_id text, partner_id text,
            external_ref text, ordering_key text, traceparent text, data bytea"""));
    private static final Bulk.Insert DELIVERIES = new Bulk.Insert("deliveries", Bulk.columns("""
            seq int8, id bytea, event_seq int8, subscription int8, event text, created_at int8, bytes int4,
            ordering_key text, status text, changed_at int8, due_at int8, node int8, exhausted_reason text"""));

    private final Tx tx;
    private final Map<Long, ExhaustedReason> closed;
    private final List<@Nullable Object[]> events = new ArrayList<>();
    private final List<@Nullable Object[]> deliveries = new ArrayList<>();

    EventRows(Tx tx, List<RoutedEvent> coming) {
        this.tx = tx;
        Set<Long> doubtful = new HashSet<>();
        for (RoutedEvent event : coming) {
            for (RoutedEvent.Route route : event.routes()) {
                if (!route.subscription().active()) {
                    doubtful.add(route.subscription().seq());
                }
            }
        }
        closed = SetAside.closedAmong(tx, doubtful);
    }

    public static void insertWaiting(Tx tx, List<RoutedEvent> events) {
        EventRows rows = new EventRows(tx, events);
        for (RoutedEvent event : events) {
            long seq = rows.addEvent(event);
            for (int i = 0; i < event.routes().size(); i++) {
                rows.addDelivery(event, seq, i, 0);
            }
        }
        rows.insert();
    }

    /** Stores a test event with its one attempt. It never enters the queue and leaves the subscription's health alone. */
    public static void insertPing(Tx tx, RoutedEvent ping, Attempt attempt) {
        EventRows rows = new EventRows(tx, List.of());
        Claim claim = requireNonNull(rows.addDelivery(ping, rows.addEvent(ping), 0, Long.MIN_VALUE));
        rows.insert();
        Next next = attempt.exchange().ok() ? new Next.Delivered() : new Next.Exhausted(ExhaustedReason.ATTEMPTS_USED);
        RecordOutcomes.write(
                tx, List.of(new Outcome(claim, attempt.at() + attempt.durationMs(), attempt, next, 0, null)));
    }

    long addEvent(RoutedEvent event) {
        EventRequest request = event.request();
        long seq = tx.numbers().take(1 + event.routes().size());
        events.add(Rows.row(
                seq,
                Rows.bytes(event.id()),
                request.name(),
                event.event().createdAt(),
                event.routes().size(),
                request.restaurantId(),
                request.partnerId(),
                request.externalRef(),
                request.orderingKey(),
                request.traceparent(),
                request.data()));
        return seq;
    }

    /** With a node, the delivery is stored as claimed by it, which spares a write and a read. */
    @Nullable
    Claim addDelivery(RoutedEvent event, long eventSeq, int index, long node) {
        RoutedEvent.Route route = event.routes().get(index);
        long seq = eventSeq + 1 + index;
        long subscription = route.subscription().seq();
        long now = event.event().createdAt();
        ExhaustedReason setAside = closed.get(subscription);
        boolean claimed = node != 0 && setAside == null;
        boolean waits = node == 0 && setAside == null;
        deliveries.add(Rows.row(
                seq,
                Rows.bytes(route.delivery()),
                eventSeq,
                subscription,
                event.event().name(),
                now,
                event.event().data().length,
                event.orderingKey(route),
                claimed ? "delivering" : waits ? "pending" : "exhausted",
                now,
                waits ? Long.valueOf(now) : null,
                claimed ? Long.valueOf(node) : null,
                setAside == null ? null : Texts.of(setAside)));
        return claimed
                ? new Claim(seq, route.delivery(), subscription, 0, 0, 0, Exposure.NEVER, event.orderingKey(route))
                : null;
    }

    void insert() {
        tx.insert(EVENTS, events);
        tx.insert(DELIVERIES, deliveries);
    }
}
