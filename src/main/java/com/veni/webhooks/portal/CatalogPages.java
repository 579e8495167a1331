package com.veni.webhooks.portal;

import static io.vertx.core.http.HttpMethod.GET;
import static io.vertx.core.http.HttpMethod.POST;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.veni.webhooks.core.Json;
import com.veni.webhooks.core.Refusal;
import com.veni.webhooks.core.Texts;
import com.veni.webhooks.core.registry.EventType;
import com.veni.webhooks.core.registry.OwnerKind;
import com.veni.webhooks.service.Catalog;
import com.veni.webhooks.service.Services;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The event types: for owners to read, and for the operator to edit. */
public final class CatalogPages {
    private static final String NEW = "/catalog/new";
    private static final String ONE = "/catalog/types/:name";

    /** @param name null for a new type */
    public record Editor(Form form, @Nullable String name) {}

    private final Catalog catalog;

    CatalogPages(Services services) {
        catalog = services.catalog;
    }

    void declare(Routes routes) {
        routes.owner(
                GET,
                "/events",
                visit -> Answer.page("catalog", catalog.offeredTo(visit.owner().kind())));
        routes.console(GET, "/catalog", visit -> Answer.page("catalog", catalog.all()));
        routes.console(GET, NEW, visit -> editor(Form.empty(), null));
        routes.console(
                POST, NEW + "/save", visit -> visit.attempt(() -> create(visit), () -> editor(visit.form, null)));
        routes.console(GET, ONE, visit -> editor(formOf(catalog.get(visit.param("name"))), visit.param("name")));
        routes.console(
                POST,
                ONE + "/save",
                visit -> visit.attempt(
                        () -> save(visit, visit.param("name")), () -> editor(visit.form, visit.param("name"))));
        routes.console(POST, ONE + "/delete", visit -> {
            catalog.delete(visit.actor(), visit.param("name"));
            return Answer.done(visit.url("/console/catalog"), Notice.DELETED);
        });
    }

    /** JSON laid out for reading; empty if there is none. */
    public static String indented(@Nullable String json) {
        return json == null
                ? ""
                : Json.MAPPER.writerWithDefaultPrettyPrinter().writeValueAsString(Json.MAPPER.readTree(json));
    }

    private static Answer editor(Form form, @Nullable String name) {
        return Answer.page("console/eventType", new Editor(form, name));
    }

    private static Form formOf(EventType type) {
        Form form = Form.empty()
                .set("description", type.description())
                .set("schema", indented(type.schema()))
                .set("example", indented(type.example()));
        type.audience().forEach(kind -> form.set("audience", Texts.of(kind)));
        return form;
    }

    private Answer create(Visit visit) {
        if (catalog.find(visit.form.text("name")).isPresent()) {
            throw new Refusal(Refusal.Kind.CONFLICT, "name", "This one exists already. Edit it instead.");
        }
        return save(visit, visit.form.text("name"));
    }

    private Answer save(Visit visit, String name) {
        Form form = visit.form;
        List<OwnerKind> audience = form.all("audience").stream()
                .map(kind -> Texts.constant("audience", OwnerKind.class, kind))
                .toList();
        catalog.put(
                visit.actor(), name, form.text("description"), audience, json(form, "schema"), json(form, "example"));
        return Answer.done(visit.url("/console/catalog"), Notice.SAVED);
    }

    private static @Nullable JsonNode json(Form form, String field) {
        try {
            return form.has(field) ? Json.tree(form.text(field).getBytes(UTF_8)) : null;
        } catch (Refusal refusal) {
            throw refusal.within(field);
        }
    }
}
