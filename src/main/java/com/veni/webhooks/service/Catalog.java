package com.veni.webhooks.service;

import com.veni.webhooks.core.Json;
import com.veni.webhooks.core.Limits;
import com.veni.webhooks.core.Page;
import com.veni.webhooks.core.Refusal;
import com.veni.webhooks.core.Texts;
import com.veni.webhooks.core.event.EventNames;
import com.veni.webhooks.core.event.Schemas;
import com.veni.webhooks.core.registry.Actor;
import com.veni.webhooks.core.registry.EventType;
import com.veni.webhooks.core.registry.OwnerKind;
import com.veni.webhooks.store.Store;
import java.time.Clock;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The event types that can be published and subscribed to. */
public final class Catalog {
    private final Store store;
    private final Clock clock;

    Catalog(Store store, Clock clock) {
        this.store = store;
        this.clock = clock;
    }

    public Page<EventType> list(Page.Request page) {
        return Pages.sorting(store.directory().types().stream(), EventType::seq, page);
    }

    /** Oldest first. */
    public List<EventType> all() {
        return store.directory().types().stream()
                .sorted(Comparator.comparingLong(EventType::seq))
                .toList();
    }

    public Optional<EventType> find(String name) {
        return Optional.ofNullable(store.directory().type(name));
    }

    public EventType get(String name) {
        return find(name)
                .orElseThrow(() -> Refusal.of(
                        Refusal.Kind.NOT_FOUND, "There is no such event type. Check the name against the catalog."));
    }

    /** What an owner of this kind can subscribe to, oldest first. */
    public List<EventType> offeredTo(OwnerKind kind) {
        return all().stream().filter(type -> type.audience().contains(kind)).toList();
    }

    public Saved<EventType> put(
            Actor actor,
            String name,
            String description,
            List<OwnerKind> audience,
            @Nullable JsonNode schema,
            @Nullable JsonNode example) {
        Access.requireOperator(actor);
        requireEditable(EventNames.checked("name", name));
        Texts.line("description", description, Limits.LONG_TEXT);
        if (audience.isEmpty()) {
            throw Refusal.invalid("audience", "Name at least one of: restaurant, partner, platform.");
        }
        String schemaText = schema == null ? null : Json.MAPPER.writeValueAsString(schema);
        if (schemaText != null) {
            Schemas.checkSchema(schemaText);
            if (example != null) {
                Schemas.check("example", schemaText, example);
            }
        }
        return store.change(actor, clock.millis(), change -> {
            EventType old = store.directory().type(name);
            EventType type = new EventType(
                    old == null ? change.newSeq() : old.seq(),
                    name,
                    description,
                    audience.stream().distinct().toList(),
                    schemaText,
                    example == null ? null : Json.MAPPER.writeValueAsString(example),
                    false);
            change.save(type);
            change.audit(null, old == null ? "event_type.created" : "event_type.changed", name, "");
            return new Saved<>(type, old == null);
        });
    }

    public void delete(Actor actor, String name) {
        Access.requireOperator(actor);
        store.change(actor, clock.millis(), change -> {
            EventType old = get(name);
            requireEditable(name);
            change.save(new EventType(old.seq(), name, old.description(), old.audience(), null, null, true));
            change.audit(null, "event_type.deleted", name, "");
            return old;
        });
    }

    private static void requireEditable(String name) {
        if (EventNames.reserved(name)) {
            throw Refusal.invalid("name", "Names that begin with webhook. are the service's own. Choose another.");
        }
    }
}
