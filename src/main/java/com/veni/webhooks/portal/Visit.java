package com.veni.webhooks.portal;

import static java.util.Objects.requireNonNull;

import com.veni.webhooks.core.Ids;
import com.veni.webhooks.core.Refusal;
import com.veni.webhooks.core.registry.Actor;
import com.veni.webhooks.core.registry.Owner;
import com.veni.webhooks.core.registry.Subscription;
import com.veni.webhooks.service.History;
import com.veni.webhooks.service.Services;
import com.veni.webhooks.service.SubscriptionRef;
import io.vertx.core.http.HttpMethod;
import io.vertx.ext.web.RoutingContext;
import java.net.URI;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One request to either site: who asks, in which language, and with what. Every template has it as {@code v}. */
public final class Visit {
    public final Site site;
    public final String brand;
    public final Words words;
    public final Labels labels;
    public final Form query;

    /** What was posted, or else the query. */
    public final Form form;

    final Browser browser;

    private final RoutingContext http;
    private final String root;
    private String path;
    private @Nullable Actor actor;
    private @Nullable Owner owner;
    private @Nullable Refusal refusal;

    Visit(RoutingContext http, Site site, Services services) {
        URI publicUrl = URI.create(services.signIns.publicUrl());
        this.http = http;
        this.site = site;
        root = publicUrl.getRawPath();
        brand = services.policy.brand();
        browser = new Browser(http.request(), publicUrl);
        query = http.failed() ? Form.empty() : new Form(http.queryParams());
        form = posted() && !http.failed() ? new Form(http.request().formAttributes()) : query;
        words = new Words(browser.language(query.text(Browser.LANGUAGE)), browser.zone(), services.clock.millis());
        labels = new Labels(words);
        // A form posts to its page's path and a verb.
        path = root + http.normalizedPath().replaceFirst(posted() ? "/[^/]*/?$" : "/$", "");
    }

    void admit(Actor admitted, @Nullable Owner viewed) {
        actor = admitted;
        owner = viewed;
    }

    public boolean posted() {
        return http.request().method().equals(HttpMethod.POST);
    }

    public boolean signedIn() {
        return actor != null;
    }

    Actor actor() {
        return requireNonNull(actor);
    }

    /** Whether this is one owner's page: any in the portal, or the console's view of it. */
    public boolean hasOwner() {
        return owner != null;
    }

    public Owner owner() {
        return requireNonNull(owner);
    }

    public boolean operator() {
        return site == Site.CONSOLE;
    }

    public boolean mayChange() {
        return operator() || !owner().suspended();
    }

    String param(String name) {
        return requireNonNull(http.pathParam(name));
    }

    SubscriptionRef subscription() {
        return new SubscriptionRef(owner().ref(), param("id"));
    }

    /** Only a page that was served to this sign-in can know it, and no node needs to remember it. */
    public String csrfToken() {
        return Ids.hash("csrf:" + browser.session(site));
    }

    /** Does the action. If that is refused for a reason that the viewer can mend, shows the page with that reason. */
    Answer attempt(Supplier<Answer> action, Supplier<Answer> page) {
        try {
            return action.get();
        } catch (Refusal refused) {
            if (refused.kind() == Refusal.Kind.NOT_FOUND || refused.kind() == Refusal.Kind.UNAVAILABLE) {
                throw refused;
            }
            refuse(refused);
            return page.get();
        }
    }

    void refuse(Refusal refused) {
        refusal = refused;
    }

    int status() {
        return refusal == null ? 200 : refusal.kind().status;
    }

    /** Why the request was refused, led by the field at fault; empty if it was not. */
    public String problem() {
        if (refusal == null) {
            return "";
        }
        return (refusal.field() == null ? "" : labels.field(refusal.field()) + ": ") + words.refusal(refusal);
    }

    public boolean atFault(String field) {
        return refusal != null && refusal.field() != null && (field + ".").startsWith(refusal.field() + ".");
    }

    public String notice() {
        return Notice.in(query, words).orElse("");
    }

    public String t(String english, Object... values) {
        return words.t(english, values);
    }

    public String n(long count, String one, String many) {
        return words.n(count, one, many);
    }

    /** The page's own path, which can be got again without repeating an action. */
    public String path() {
        return path;
    }

    void standAt(String otherPath) {
        path = otherPath;
    }

    /** The page's own path and query. */
    public String address() {
        return with(Notice.NAME, "");
    }

    public String with(String field, String value) {
        return path + query.query(field, value);
    }

    /** A path under {@code VENI_PUBLIC_URL}. */
    public String url(String under) {
        return root + under;
    }

    public String start() {
        return url(site.path);
    }

    /** Where the pages of the owner in view begin. */
    public String home() {
        return home(owner().seq());
    }

    public String home(long ownerSeq) {
        return operator() ? account(ownerSeq) + "/portal" : start();
    }

    public String account(long ownerSeq) {
        return url("/console/owners/" + ownerSeq);
    }

    public String link(Subscription subscription) {
        return home(subscription.owner()) + "/subscriptions/" + subscription.id();
    }

    /** The console has a page of its own for it, which outlasts the subscription and the owner. */
    public String link(History.Entry entry) {
        return (hasOwner() ? link(entry.subscription()) : start()) + "/deliveries/"
                + entry.delivery().id();
    }
}
