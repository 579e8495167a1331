package com.veni.webhooks.portal;

import static io.vertx.core.http.HttpMethod.GET;
import static io.vertx.core.http.HttpMethod.POST;

import com.veni.webhooks.service.RejectedMessages;
import com.veni.webhooks.service.Services;

/** The messages that the outbox and Kafka sources set aside. */
final class RejectedPages {
    private static final int ROWS = 20;

    private final RejectedMessages messages;

    RejectedPages(Services services) {
        messages = services.rejectedMessages;
    }

    void declare(Routes routes) {
        routes.console(GET, "/refused", this::list);
        routes.console(POST, "/refused/retry", visit -> visit.attempt(() -> retry(visit), () -> list(visit)));
        routes.console(
                POST,
                "/refused/retry-all",
                visit -> Answer.done(
                        visit.path(),
                        Notice.PUBLISHED,
                        messages.retryAll(visit.actor()).published()));
        routes.console(POST, "/refused/discard", visit -> {
            messages.discard(visit.actor(), visit.form.text("id"));
            return Answer.done(visit.path(), Notice.DELETED);
        });
    }

    private Answer list(Visit visit) {
        return Answer.page("console/refused", messages.list(visit.actor(), visit.query.page(ROWS)));
    }

    private Answer retry(Visit visit) {
        messages.retry(visit.actor(), visit.form.text("id"));
        return Answer.done(visit.path(), Notice.PUBLISHED, 1);
    }
}
