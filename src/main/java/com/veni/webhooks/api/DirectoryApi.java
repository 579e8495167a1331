package com.veni.webhooks.api;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonRawValue;
import com.veni.webhooks.core.registry.ApiKey;
import com.veni.webhooks.core.registry.AuditEntry;
import com.veni.webhooks.core.registry.EventType;
import com.veni.webhooks.core.registry.Owner;
import com.veni.webhooks.core.registry.OwnerKind;
import com.veni.webhooks.service.Access;
import com.veni.webhooks.service.Catalog;
import com.veni.webhooks.service.History;
import com.veni.webhooks.service.Keys;
import com.veni.webhooks.service.Owners;
import com.veni.webhooks.service.Services;
import io.vertx.core.http.HttpMethod;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Owners, their keys, the catalog and the audit trail. */
final class DirectoryApi {
    record OwnerView(OwnerKind type, @Nullable String id, String name, boolean suspended, Instant createdAt) {
        static OwnerView of(Owner owner) {
            return new OwnerView(
                    owner.kind(),
                    owner.ref().publicId(),
                    owner.name(),
                    owner.suspended(),
                    Instant.ofEpochMilli(owner.createdAt()));
        }
    }

    record KeyView(
            UUID id,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            String key,

            Instant createdAt) {
        static KeyView of(ApiKey key, @Nullable String text) {
            return new KeyView(key.id(), text, Instant.ofEpochMilli(key.createdAt()));
        }
    }

    record TypeView(
            String name,
            String description,
            List<OwnerKind> audience,
            @JsonRawValue @Nullable String schema,
            @JsonRawValue @Nullable String example) {
        static TypeView of(EventType type) {
            return new TypeView(type.name(), type.description(), type.audience(), type.schema(), type.example());
        }
    }

    record AuditView(
            Instant at,
            String actor,
            String action,
            String subject,
            @Nullable OwnerKind ownerType,
            @Nullable String ownerId,
            String detail) {
        static AuditView of(AuditEntry entry, @Nullable Owner owner) {
            return new AuditView(
                    Instant.ofEpochMilli(entry.at()),
                    entry.actor(),
                    entry.action(),
                    entry.subject(),
                    owner == null ? null : owner.kind(),
                    owner == null ? null : owner.ref().publicId(),
                    entry.detail());
        }
    }

    private DirectoryApi() {}

    static void declare(Routes routes, Services services) {
        owners(routes, services.owners);
        keys(routes, services.keys);
        catalog(routes, services.catalog);
        History history = services.history;
        Function<AuditEntry, AuditView> view = entry -> AuditView.of(entry, history.ownerOf(entry));
        routes.list(
                "/audit",
                List.of(),
                call -> history.auditAll(call.actor(), call.page()).map(view));
        routes.list(
                "/{owner}/audit",
                List.of(),
                call -> history.audit(call.actor(), call.owner(), call.page()).map(view));
    }

    private static void owners(Routes routes, Owners owners) {
        routes.list(
                "/restaurants",
                List.of(),
                call -> owners.list(call.actor(), OwnerKind.RESTAURANT, call.page())
                        .map(OwnerView::of));
        routes.list(
                "/partners",
                List.of(),
                call -> owners.list(call.actor(), OwnerKind.PARTNER, call.page())
                        .map(OwnerView::of));
        routes.get("/{owner}", call -> OwnerView.of(owners.get(call.actor(), call.owner())));
        routes.on(HttpMethod.PUT, "/{owner}", call -> {
            Access.requireOperator(call.actor());
            Fields fields = call.fields("name", "suspended");
            return Reply.saved(
                    owners.put(
                            call.actor(),
                            call.owner(),
                            fields.required("name", Fields.TEXT),
                            fields.optional("suspended", Fields.FLAG)),
                    OwnerView::of);
        });
        routes.delete("/{owner}", call -> owners.delete(call.actor(), call.owner()));
    }

    private static void keys(Routes routes, Keys keys) {
        routes.on(HttpMethod.POST, "/{owner}/keys", call -> {
            call.fields();
            Keys.Issued issued = keys.create(call.actor(), call.owner());
            return new Reply(201, KeyView.of(issued.key(), issued.text()));
        });
        routes.list(
                "/{owner}/keys",
                List.of(),
                call -> keys.list(call.actor(), call.owner(), call.page()).map(key -> KeyView.of(key, null)));
        routes.delete("/{owner}/keys/:id", call -> keys.revoke(call.actor(), call.owner(), call.path("id")));
    }

    private static void catalog(Routes routes, Catalog catalog) {
        routes.list("/event-types", List.of(), call -> catalog.list(call.page()).map(TypeView::of));
        routes.on(HttpMethod.PUT, "/event-types/:name", call -> {
            Access.requireOperator(call.actor());
            Fields fields = call.fields("description", "audience", "schema", "example");
            return Reply.saved(
                    catalog.put(
                            call.actor(),
                            call.path("name"),
                            fields.required("description", Fields.TEXT),
                            fields.required("audience", Fields.listOf(Fields.oneOf(OwnerKind.class))),
                            fields.optional("schema", Fields.ANY),
                            fields.optional("example", Fields.ANY)),
                    TypeView::of);
        });
        routes.delete("/event-types/:name", call -> catalog.delete(call.actor(), call.path("name")));
    }
}
