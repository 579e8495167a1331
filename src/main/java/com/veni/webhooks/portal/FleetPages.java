package com.veni.webhooks.portal;

import static io.vertx.core.http.HttpMethod.GET;
import static io.vertx.core.http.HttpMethod.POST;

import com.veni.webhooks.core.Limits;
import com.veni.webhooks.core.Page;
import com.veni.webhooks.core.Refusal;
import com.veni.webhooks.core.Texts;
import com.veni.webhooks.core.delivery.Policy;
import com.veni.webhooks.core.delivery.RetryRules;
import com.veni.webhooks.core.registry.RetryProfile;
import com.veni.webhooks.core.registry.Subscription;
import com.veni.webhooks.service.Services;
import com.veni.webhooks.service.SubscriptionState;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The subscriptions of all owners: those in trouble, enabling many at once, and the retry profiles. */
public final class FleetPages {
    public record Profile(RetryProfile profile, List<Duration> waits, long subscriptions) {}

    public record Profiles(List<Profile> profiles, Policy policy) {}

    private final Services services;

    FleetPages(Services services) {
        this.services = services;
    }

    void declare(Routes routes) {
        routes.console(GET, "/subscriptions", this::list);
        routes.console(
                POST, "/subscriptions/enable", visit -> visit.attempt(() -> enableChosen(visit), () -> list(visit)));
        routes.console(
                POST,
                "/subscriptions/enable-since",
                visit -> visit.attempt(() -> enableSince(visit), () -> list(visit)));
        routes.console(GET, "/profiles", this::profiles);
    }

    private Answer list(Visit visit) {
        Predicate<Subscription> disabled = subscription -> !subscription.active();
        Predicate<Subscription> meant = switch (visit.query.text("show")) {
            case "" -> disabled.or(services.subscriptions.failing());
            case "failing" -> services.subscriptions.failing();
            case "disabled" -> disabled;
            case "all" -> subscription -> true;
            default -> on(Texts.constant("retry_profile", RetryProfile.class, visit.query.text("show")));
        };
        return Answer.page(
                "console/subscriptions",
                services.subscriptions.listWhere(visit.actor(), meant, visit.query.page(Page.Request.DEFAULT_LIMIT)));
    }

    private static Predicate<Subscription> on(RetryProfile profile) {
        return subscription -> subscription.settings().retryProfile() == profile;
    }

    private Answer enableChosen(Visit visit) {
        Set<String> ids = Set.copyOf(visit.form.all("chosen"));
        if (ids.isEmpty()) {
            throw Refusal.of(Refusal.Kind.INVALID, "Choose at least one subscription.");
        }
        List<SubscriptionState> chosen = services.subscriptions
                .listWhere(
                        visit.actor(),
                        subscription -> !subscription.active()
                                && ids.contains(subscription.id().toString()),
                        Page.Request.first(Limits.PAGE))
                .items();
        chosen.forEach(state -> services.switches.enable(visit.actor(), state.ref(), visit.form.has("replay")));
        return Answer.done(visit.path(), Notice.ENABLED_MANY, chosen.size());
    }

    private Answer enableSince(Visit visit) {
        Instant since = visit.form.time("disabled_since", visit.words.zone);
        if (since == null) {
            throw Refusal.invalid("disabled_since", "Give a date and a time.");
        }
        return Answer.done(
                visit.path(),
                Notice.ENABLED_MANY,
                services.switches
                        .enableAll(visit.actor(), since, visit.form.has("replay"))
                        .count());
    }

    private Answer profiles(Visit visit) {
        RetryRules retries = services.policy.retries();
        List<Profile> profiles = Stream.of(RetryProfile.values())
                .map(profile -> new Profile(
                        profile,
                        switch (profile) {
                            case FAST -> retries.fast();
                            case STANDARD -> retries.standard();
                            case NONE -> List.of();
                        },
                        services.subscriptions.countWhere(visit.actor(), on(profile))))
                .toList();
        return Answer.page("console/profiles", new Profiles(profiles, services.policy));
    }
}
