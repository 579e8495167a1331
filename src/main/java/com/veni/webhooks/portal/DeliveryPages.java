package com.veni.webhooks.portal;

import static com.veni.webhooks.portal.SubscriptionPages.ONE;
import static io.vertx.core.http.HttpMethod.GET;
import static io.vertx.core.http.HttpMethod.POST;
import static java.util.Objects.requireNonNull;

import com.veni.webhooks.core.Header;
import com.veni.webhooks.core.Limits;
import com.veni.webhooks.core.Page;
import com.veni.webhooks.core.Refusal;
import com.veni.webhooks.core.delivery.Attempt;
import com.veni.webhooks.core.delivery.Delivery;
import com.veni.webhooks.core.delivery.DeliveryFilter;
import com.veni.webhooks.core.delivery.Replay;
import com.veni.webhooks.core.delivery.RequestHeaders;
import com.veni.webhooks.core.delivery.Status;
import com.veni.webhooks.core.registry.EventType;
import com.veni.webhooks.service.History;
import com.veni.webhooks.service.Services;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The history, the dead-letter list, one delivery, and sending again. */
public final class DeliveryPages {
    private static final int ROWS = 25;
    private static final Page<History.Entry> NONE = new Page<>(List.of(), null);
    private static final Duration REPLAY_SHOWN = Duration.ofMinutes(10);
    private static final String DELIVERY = "/deliveries/:delivery";

    public record Found(Page<History.Entry> entries, List<EventType> types) {}

    /**
     * @param replay the one under way or just ended
     * @param counted how many dead letters a replay of the search would resend, once that has been asked
     */
    public record Listing(
            SubscriptionPages.Card card,
            Found found,
            @Nullable Replay replay,
            @Nullable Long counted) {}

    /** @param request the last attempt that got as far as making one */
    public record Shown(History.Detail detail, @Nullable Attempt request, List<Header> headers) {}

    private final Services services;
    private final SubscriptionPages subscriptions;

    DeliveryPages(Services services, SubscriptionPages subscriptions) {
        this.services = services;
        this.subscriptions = subscriptions;
    }

    void declare(Routes routes) {
        routes.owner(GET, "/find", visit -> visit.attempt(() -> find(visit), () -> Answer.page("portal/find", NONE)));
        routes.owner(GET, ONE, visit -> list(visit, "portal/history", () -> search(visit, filter(visit)), () -> null));
        routes.owner(
                GET,
                ONE + "/dead-letters",
                visit ->
                        list(visit, "portal/deadLetters", () -> search(visit, deadLetters(visit)), () -> count(visit)));
        routes.owner(
                POST,
                ONE + "/dead-letters/replay",
                visit -> Answer.done(
                        visit.path(),
                        Notice.REPLAYING,
                        services.redelivery.replay(visit.actor(), visit.subscription(), deadLetters(visit))));
        routes.owner(GET, ONE + "/deliveries.csv", visit -> {
            DeliveryFilter filter = filter(visit);
            return Csv.download(
                    visit, page -> services.history.list(visit.actor(), visit.subscription(), filter, page));
        });
        routes.owner(GET, ONE + DELIVERY, visit -> show(detail(visit)));
        routes.owner(GET, ONE + DELIVERY + "/body", visit -> body(detail(visit)));
        routes.owner(
                POST,
                ONE + DELIVERY + "/resend",
                visit -> visit.attempt(() -> resend(visit), () -> show(detail(visit))));

        routes.console(GET, "/deliveries", this::searchAll);
        routes.console(GET, "/deliveries.csv", visit -> {
            DeliveryFilter filter = filter(visit);
            return Csv.download(visit, page -> services.history.listAll(visit.actor(), filter, page));
        });
        routes.console(GET, DELIVERY, visit -> show(detail(visit)));
        routes.console(GET, DELIVERY + "/body", visit -> body(detail(visit)));
    }

    private static DeliveryFilter filter(Visit visit) {
        return visit.form.filter(visit.words.zone);
    }

    /** A replay cannot be narrowed by reference, so neither is the list that shows what it would resend. */
    private static DeliveryFilter deadLetters(Visit visit) {
        DeliveryFilter asked = filter(visit);
        return new DeliveryFilter(Status.EXHAUSTED, asked.event(), null, asked.since(), asked.until());
    }

    private Page<History.Entry> search(Visit visit, DeliveryFilter filter) {
        return services.history.list(visit.actor(), visit.subscription(), filter, visit.query.page(ROWS));
    }

    /** Counting takes time in proportion to its answer, so the live updates leave it out. */
    private @Nullable Long count(Visit visit) {
        return visit.query.has("replay") && !visit.browser.polls()
                ? Long.valueOf(services.redelivery.count(visit.actor(), visit.subscription(), deadLetters(visit)))
                : null;
    }

    private Answer list(
            Visit visit, String template, Supplier<Page<History.Entry>> search, Supplier<@Nullable Long> count) {
        SubscriptionPages.Card card = subscriptions.card(visit);
        List<EventType> types = services.catalog.offeredTo(visit.owner().kind());
        Replay replay = services.redelivery
                .latestReplay(visit.actor(), visit.subscription())
                .filter(latest -> latest.total() > 0)
                .filter(latest -> !latest.finished() || visit.words.now - latest.startedAt() < REPLAY_SHOWN.toMillis())
                .orElse(null);
        return visit.attempt(
                () -> Answer.page(template, new Listing(card, new Found(search.get(), types), replay, count.get())),
                () -> Answer.page(template, new Listing(card, new Found(NONE, types), replay, null)));
    }

    private Answer find(Visit visit) {
        String reference = visit.query.optional("external_ref");
        return Answer.page(
                "portal/find",
                reference == null
                        ? NONE
                        : new Page<>(
                                services.history.byReference(
                                        visit.actor(), visit.owner().ref(), reference, Limits.PAGE),
                                null));
    }

    /** What was typed as a reference may be a delivery's id, as a receiver's log has it. */
    private Answer searchAll(Visit visit) {
        List<EventType> types = services.catalog.all();
        return visit.attempt(
                () -> {
                    Page<History.Entry> found =
                            services.history.listAll(visit.actor(), filter(visit), visit.query.page(ROWS));
                    if (found.items().isEmpty()) {
                        found = new Page<>(
                                services.history.lookUp(visit.actor(), visit.query.text("external_ref")).stream()
                                        .toList(),
                                null);
                    }
                    return Answer.page("console/deliveries", new Found(found, types));
                },
                () -> Answer.page("console/deliveries", new Found(NONE, types)));
    }

    private History.Detail detail(Visit visit) {
        return visit.hasOwner()
                ? services.history.get(visit.actor(), visit.subscription(), visit.param("delivery"))
                : services.history.get(visit.actor(), visit.param("delivery"));
    }

    private Answer show(History.Detail detail) {
        Attempt request = detail.attempts().stream()
                .filter(attempt -> attempt.signature() != null)
                .reduce((earlier, later) -> later)
                .orElse(null);
        Delivery delivery = detail.entry().delivery();
        List<Header> headers = request == null
                ? List.of()
                : new RequestHeaders(services.policy.brand())
                        .of(
                                delivery.event(),
                                delivery.id(),
                                detail.entry().subscription().id(),
                                request.at() / 1000,
                                requireNonNull(request.signature()));
        return Answer.page("portal/delivery", new Shown(detail, request, headers));
    }

    /** A page cannot keep line endings as they are, and a signature covers them. */
    private static Answer body(History.Detail detail) {
        if (detail.body() == null) {
            throw Refusal.of(Refusal.Kind.FORBIDDEN, "This account may not see this event's content at present.");
        }
        var rest = new ArrayDeque<>(List.of(detail.body()));
        return new Answer.Download(detail.entry().delivery().id() + ".json", "application/json", rest::poll);
    }

    private Answer resend(Visit visit) {
        History.Entry resent = services.redelivery.resend(visit.actor(), visit.subscription(), visit.param("delivery"));
        return Answer.done(
                visit.form.has("stay") ? visit.link(resent.subscription()) + "/dead-letters" : visit.path(),
                Notice.RESENT);
    }
}
