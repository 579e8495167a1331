package com.veni.webhooks.portal;

import static com.veni.webhooks.portal.SubscriptionPages.ONE;
import static io.vertx.core.http.HttpMethod.GET;
import static io.vertx.core.http.HttpMethod.POST;

import com.veni.webhooks.core.delivery.Policy;
import com.veni.webhooks.core.registry.EventType;
import com.veni.webhooks.core.registry.Subscription;
import com.veni.webhooks.core.registry.SubscriptionSettings;
import com.veni.webhooks.service.Services;
import com.veni.webhooks.service.Subscriptions;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Creating, changing and ending a subscription, and its secret. */
public final class SettingsPages {
    private static final String NEW = "/new";
    private static final String SETTINGS = ONE + "/settings";

    /** @param stored null for a new subscription */
    public record Editor(
            Form form, List<EventType> offered, @Nullable SubscriptionSettings stored, Policy policy) {
        /** The patterns on offer, and any that were chosen and match nothing in the catalog any longer. */
        public List<String> patterns() {
            Stream<String> groups = offered.stream()
                    .map(EventType::name)
                    .filter(name -> name.contains("."))
                    .map(name -> name.replaceFirst("\\..*", ".*"));
            Stream<String> chosen = form.all("events").stream()
                    .filter(name ->
                            offered.stream().noneMatch(type -> type.name().equals(name)));
            return Stream.of(Stream.of("*"), groups, chosen)
                    .flatMap(patterns -> patterns)
                    .distinct()
                    .toList();
        }
    }

    public record Settings(SubscriptionPages.Card card, Editor editor) {}

    public record Secret(Subscription subscription, String text, boolean created) {}

    private final Services services;
    private final SubscriptionPages subscriptions;

    SettingsPages(Services services, SubscriptionPages subscriptions) {
        this.services = services;
        this.subscriptions = subscriptions;
    }

    void declare(Routes routes) {
        routes.owner(GET, NEW, visit -> blank(visit, Form.empty()));
        routes.owner(POST, NEW + "/save", visit -> visit.attempt(() -> create(visit), () -> blank(visit, visit.form)));
        routes.owner(GET, SETTINGS, visit -> settings(visit, null));
        routes.owner(
                POST, SETTINGS + "/save", visit -> visit.attempt(() -> save(visit), () -> settings(visit, visit.form)));
        routes.owner(
                POST, SETTINGS + "/rotate", visit -> visit.attempt(() -> rotate(visit), () -> settings(visit, null)));
        routes.owner(
                POST,
                SETTINGS + "/disable",
                visit -> Answer.done(
                        visit.link(services.switches
                                .disable(visit.actor(), visit.subscription())
                                .subscription()),
                        Notice.DISABLED));
        routes.owner(POST, SETTINGS + "/delete", visit -> {
            services.switches.delete(visit.actor(), visit.subscription());
            return Answer.done(visit.home(), Notice.DELETED);
        });
    }

    private Answer blank(Visit visit, Form form) {
        return Answer.page("portal/create", editor(visit, form, null));
    }

    private Answer settings(Visit visit, @Nullable Form posted) {
        SubscriptionPages.Card card = subscriptions.card(visit);
        SubscriptionSettings stored = card.subscription().settings();
        return Answer.page(
                "portal/settings",
                new Settings(card, editor(visit, posted == null ? SubscriptionForm.of(stored) : posted, stored)));
    }

    private Editor editor(Visit visit, Form form, @Nullable SubscriptionSettings stored) {
        return new Editor(form, services.catalog.offeredTo(visit.owner().kind()), stored, services.policy);
    }

    private Answer create(Visit visit) {
        Subscriptions.Created created = services.subscriptions.create(
                visit.actor(),
                visit.owner().ref(),
                new SubscriptionForm(visit.form, Form.empty()).change(visit.operator()));
        return secret(visit, new Secret(created.state().subscription(), created.secret(), true));
    }

    private Answer save(Visit visit) {
        SubscriptionSettings stored = services.access
                .subscription(visit.actor(), visit.subscription())
                .settings();
        services.subscriptions.update(
                visit.actor(),
                visit.subscription(),
                new SubscriptionForm(visit.form, SubscriptionForm.of(stored)).change(visit.operator()));
        return Answer.done(visit.path(), Notice.SAVED);
    }

    private Answer rotate(Visit visit) {
        Integer seconds = visit.form.whole("grace_seconds");
        Subscription subscription = services.access.subscription(visit.actor(), visit.subscription());
        String secret = services.subscriptions.rotateSecret(
                visit.actor(),
                visit.subscription(),
                seconds == null ? Subscriptions.DEFAULT_GRACE : Duration.ofSeconds(seconds));
        return secret(visit, new Secret(subscription, secret, false));
    }

    private static Answer secret(Visit visit, Secret secret) {
        visit.standAt(visit.link(secret.subscription()));
        return Answer.page("portal/secret", secret);
    }
}
