package com.veni.webhooks.portal;

import static io.vertx.core.http.HttpMethod.GET;
import static io.vertx.core.http.HttpMethod.POST;
import static java.util.Objects.requireNonNull;

import com.veni.webhooks.core.Limits;
import com.veni.webhooks.core.Page;
import com.veni.webhooks.core.delivery.Dispatch;
import com.veni.webhooks.core.registry.Subscription;
import com.veni.webhooks.service.History;
import com.veni.webhooks.service.Rollups;
import com.veni.webhooks.service.Services;
import com.veni.webhooks.service.SubscriptionState;
import com.veni.webhooks.service.Switches;
import java.util.List;

/** An owner's subscriptions at a glance, and the actions that head each one's pages. */
public final class SubscriptionPages {
    static final String ONE = "/subscriptions/:id";

    /** A subscription, and how it is doing. */
    public record Card(SubscriptionState state, History.Unsent unsent, Chart chart) {
        public Subscription subscription() {
            return state.subscription();
        }
    }

    public record Home(List<Card> cards) {}

    public record Tested(Subscription subscription, Dispatch.Ping ping) {}

    private final Services services;
    private final Rollups rollups;

    SubscriptionPages(Services services, Rollups rollups) {
        this.services = services;
        this.rollups = rollups;
    }

    void declare(Routes routes) {
        routes.owner(
                GET,
                "",
                visit -> Answer.page(
                        "portal/home",
                        new Home(cards(
                                visit,
                                services.subscriptions
                                        .list(visit.actor(), visit.owner().ref(), null, Page.Request.first(Limits.PAGE))
                                        .items()))));
        routes.owner(POST, ONE + "/test", this::test);
        routes.owner(POST, ONE + "/enable", this::enable);
    }

    /** Of the subscription in the path. */
    Card card(Visit visit) {
        return cards(visit, List.of(services.subscriptions.get(visit.actor(), visit.subscription())))
                .get(0);
    }

    private List<Card> cards(Visit visit, List<SubscriptionState> states) {
        var hours =
                rollups.of(states.stream().map(SubscriptionState::subscription).toList());
        return states.stream()
                .map(state -> new Card(
                        state,
                        services.history.unsent(visit.actor(), state.ref()),
                        Chart.attempts(
                                visit.words,
                                requireNonNull(hours.get(state.subscription().seq())))))
                .toList();
    }

    private Answer test(Visit visit) {
        Subscription subscription = services.access.subscription(visit.actor(), visit.subscription());
        return new Answer.Later(services.subscriptions
                .test(visit.actor(), visit.subscription())
                .thenApply(ping -> Answer.page("portal/tested", new Tested(subscription, ping))));
    }

    private Answer enable(Visit visit) {
        Switches.Enabled enabled =
                services.switches.enable(visit.actor(), visit.subscription(), visit.form.has("replay"));
        return Answer.done(visit.path(), Notice.ENABLED, enabled.replayed());
    }
}
