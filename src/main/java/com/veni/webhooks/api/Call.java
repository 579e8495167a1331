package com.veni.webhooks.api;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.veni.webhooks.core.Page;
import com.veni.webhooks.core.Refusal;
import com.veni.webhooks.core.Texts;
import com.veni.webhooks.core.registry.Actor;
import com.veni.webhooks.core.registry.OwnerKind;
import com.veni.webhooks.core.registry.OwnerRef;
import com.veni.webhooks.service.SubscriptionRef;
import io.vertx.core.MultiMap;
import io.vertx.ext.web.RoutingContext;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** An authenticated request whose body has been read. */
final class Call {
    private final RoutingContext http;
    private final Actor actor;
    private final byte[] body;
    private final @Nullable OwnerKind kind;

    Call(RoutingContext http, Actor actor, byte[] body, @Nullable OwnerKind kind, List<String> queryNames) {
        this.http = http;
        this.actor = actor;
        this.body = body;
        this.kind = kind;
        // A misspelt filter would otherwise answer with the unfiltered list.
        MultiMap query = http.queryParams();
        for (String name : query.names()) {
            if (!queryNames.contains(name)) {
                throw Texts.unknownField(name, queryNames);
            }
            if (query.getAll(name).size() > 1) {
                throw Refusal.invalid(name, "This field is given twice. Give it once.");
            }
        }
    }

    Actor actor() {
        return actor;
    }

    String path(String name) {
        return requireNonNull(http.pathParam(name));
    }

    OwnerRef owner() {
        return kind == OwnerKind.PLATFORM ? OwnerRef.PLATFORM : new OwnerRef(requireNonNull(kind), path("owner_id"));
    }

    SubscriptionRef subscription() {
        return new SubscriptionRef(owner(), path("id"));
    }

    Fields fields(String... known) {
        return Fields.of(body, known);
    }

    /** An empty value asks for nothing, as in {@code ?status=&event=order.created}. */
    <T> @Nullable T query(String name, BiFunction<String, String, T> parse) {
        String text = http.queryParams().get(name);
        return text == null || text.isEmpty() ? null : parse.apply(name, text);
    }

    Page.Request page() {
        Integer limit = query("limit", (name, text) -> text.matches("[0-9]{1,9}") ? Integer.parseInt(text) : 0);
        Page.Cursor cursor = query("cursor", (name, text) -> Page.Cursor.parse(text));
        return new Page.Request(
                requireNonNullElse(limit, Page.Request.DEFAULT_LIMIT), requireNonNullElse(cursor, Page.Cursor.START));
    }
}
