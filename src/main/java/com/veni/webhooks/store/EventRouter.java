package com.veni.webhooks.store;

import static java.util.Objects.requireNonNull;

import com.veni.webhooks.core.event.EventNames;
import com.veni.webhooks.core.event.EventRequest;
import com.veni.webhooks.core.event.Filter;
import com.veni.webhooks.core.event.RoutedEvent;
import com.veni.webhooks.core.registry.EventType;
import com.veni.webhooks.core.registry.Owner;
import com.veni.webhooks.core.registry.OwnerKind;
import com.veni.webhooks.core.registry.OwnerRef;
import com.veni.webhooks.core.registry.Subscription;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Chooses the subscriptions that an event goes to, from the directory alone. */
public final class EventRouter {
    private final Directory directory;

    EventRouter(Directory directory) {
        this.directory = directory;
    }

    /** Disabled subscriptions are among them: their deliveries go to the dead-letter list. */
    public List<Subscription> route(EventRequest request, EventType type) {
        List<Subscription> chosen = new ArrayList<>();
        Filter.Input input = null;
        for (OwnerKind kind : type.audience()) {
            for (Subscription subscription : candidates(request, kind)) {
                if (!wants(subscription, request.name())) {
                    continue;
                }
                String filter = subscription.settings().filter();
                if (filter != null && input == null) {
                    input = new Filter.Input(request);
                }
                if (filter == null || Filter.of(filter).passes(requireNonNull(input))) {
                    chosen.add(subscription);
                }
            }
        }
        return chosen;
    }

    /** Whether routing the event runs a schema or a filter, and so may take a while. */
    public boolean inspects(EventRequest request, EventType type) {
        for (OwnerKind kind : type.audience()) {
            for (Subscription subscription : candidates(request, kind)) {
                if (subscription.settings().filter() != null) {
                    return true;
                }
            }
        }
        return type.schema() != null;
    }

    /** An operational event about a subscription; null if nobody listens. */
    public @Nullable RoutedEvent operational(String name, Object data, @Nullable String externalRef, long now) {
        EventRequest request = EventRequest.internal(name, data, externalRef);
        List<Subscription> listeners = route(request, requireNonNull(directory.type(name)));
        return listeners.isEmpty() ? null : RoutedEvent.of(request, listeners, List.of(), now);
    }

    private List<Subscription> candidates(EventRequest request, OwnerKind kind) {
        String id = switch (kind) {
            case RESTAURANT -> request.restaurantId();
            case PARTNER -> request.partnerId();
            case PLATFORM -> OwnerRef.PLATFORM.id();
        };
        Owner owner = id == null ? null : directory.owner(new OwnerRef(kind, id));
        return owner == null ? List.of() : directory.subscriptionsOf(owner.seq());
    }

    private static boolean wants(Subscription subscription, String event) {
        for (String pattern : subscription.settings().events()) {
            if (EventNames.matches(pattern, event)) {
                return true;
            }
        }
        return false;
    }
}
