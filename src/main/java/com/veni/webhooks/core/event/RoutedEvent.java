package com.veni.webhooks.core.event;

import com.veni.webhooks.core.Ids;
import com.veni.webhooks.core.registry.Subscription;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * An event with its ids given out and its subscriptions chosen, ready to be stored.
 *
 * @param once the keys under which a repeat of this event is recognised
 */
public record RoutedEvent(UUID id, EventRequest request, Event event, List<Route> routes, List<Once> once) {
    public record Route(UUID delivery, Subscription subscription) {}

    /** A repeat of {@code key} before {@code expiresAt} gets the first answer, if the fingerprints agree. */
    @SuppressWarnings("ArrayRecordComponent") // compared by content where it matters
    public record Once(String key, byte[] fingerprint, long expiresAt) {}

    public static RoutedEvent of(EventRequest request, List<Subscription> subscriptions, List<Once> once, long now) {
        List<Route> routes = new ArrayList<>(subscriptions.size());
        for (Subscription subscription : subscriptions) {
            routes.add(new Route(Ids.at(now), subscription));
        }
        Event event = new Event(request.name(), now, request.data(), request.externalRef(), request.traceparent());
        return new RoutedEvent(Ids.at(now), request, event, routes, once);
    }

    /** The key that this delivery waits its turn under, if it must. */
    public @Nullable String orderingKey(Route route) {
        return route.subscription().settings().ordered() ? request.orderingKey() : null;
    }

    public Receipt receipt() {
        List<Receipt.Entry> deliveries = new ArrayList<>(routes.size());
        for (Route route : routes) {
            deliveries.add(
                    new Receipt.Entry(route.delivery(), route.subscription().id()));
        }
        return new Receipt(id, deliveries);
    }
}
