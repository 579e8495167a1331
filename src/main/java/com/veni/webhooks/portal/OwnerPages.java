package com.veni.webhooks.portal;

import static io.vertx.core.http.HttpMethod.GET;
import static io.vertx.core.http.HttpMethod.POST;

import com.veni.webhooks.core.Page;
import com.veni.webhooks.core.registry.ApiKey;
import com.veni.webhooks.core.registry.Owner;
import com.veni.webhooks.core.registry.OwnerKind;
import com.veni.webhooks.core.registry.OwnerRef;
import com.veni.webhooks.service.Services;
import org.jspecify.annotations.Nullable;

/** The console's pages for owners, their keys and their portal links. */
public final class OwnerPages {
    private static final String ONE = "/owners/:owner";

    /**
     * @param newKey the text of a key that was just made
     * @param newLink likewise a portal link
     */
    public record Account(
            Owner owner,
            Form form,
            Page<ApiKey> keys,
            @Nullable String newKey,
            @Nullable String newLink) {}

    private final Services services;

    OwnerPages(Services services) {
        this.services = services;
    }

    void declare(Routes routes) {
        routes.console(GET, "/owners", this::list);
        routes.console(POST, "/owners/create", visit -> visit.attempt(() -> create(visit), () -> list(visit)));
        routes.console(GET, ONE, visit -> account(visit, null, null));
        routes.console(
                POST, ONE + "/save", visit -> visit.attempt(() -> save(visit), () -> account(visit, null, null)));
        routes.console(
                POST,
                ONE + "/create-key",
                visit -> account(
                        visit, services.keys.create(visit.actor(), ref(visit)).text(), null));
        routes.console(
                POST,
                ONE + "/create-link",
                visit -> account(
                        visit,
                        null,
                        services.signIns.link(visit.actor(), ref(visit)).url()));
        routes.console(POST, ONE + "/revoke-key", visit -> {
            services.keys.revoke(visit.actor(), ref(visit), visit.form.text("key"));
            return Answer.done(visit.path(), Notice.REVOKED);
        });
        routes.console(POST, ONE + "/delete", visit -> {
            services.owners.delete(visit.actor(), ref(visit));
            return Answer.done(visit.url("/console/owners"), Notice.DELETED);
        });
    }

    private OwnerRef ref(Visit visit) {
        return Routes.namedOwner(visit, services).ref();
    }

    private Answer list(Visit visit) {
        return Answer.page(
                "console/owners",
                services.owners.search(
                        visit.actor(), visit.query.text("q"), visit.query.page(Page.Request.DEFAULT_LIMIT)));
    }

    private Answer create(Visit visit) {
        OwnerKind kind = visit.form.choice("kind", OwnerKind.class) == OwnerKind.PARTNER
                ? OwnerKind.PARTNER
                : OwnerKind.RESTAURANT;
        Owner owner = services.owners.create(
                visit.actor(), new OwnerRef(kind, visit.form.text("id")), visit.form.text("name"));
        return Answer.done(visit.account(owner.seq()), Notice.SAVED);
    }

    private Answer save(Visit visit) {
        services.owners.put(visit.actor(), ref(visit), visit.form.text("name"), visit.form.has("suspended"));
        return Answer.done(visit.path(), Notice.SAVED);
    }

    private Answer account(Visit visit, @Nullable String newKey, @Nullable String newLink) {
        Owner owner = Routes.namedOwner(visit, services);
        Form form = visit.atFault("name")
                ? visit.form
                : Form.empty().set("name", owner.name()).set("suspended", owner.suspended());
        Page<ApiKey> keys =
                services.keys.list(visit.actor(), owner.ref(), visit.query.page(Page.Request.DEFAULT_LIMIT));
        return Answer.page("console/owner", new Account(owner, form, keys, newKey, newLink));
    }
}
