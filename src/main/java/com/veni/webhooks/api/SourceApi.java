package com.veni.webhooks.api;

import com.veni.webhooks.core.Page;
import com.veni.webhooks.core.source.Message;
import com.veni.webhooks.core.source.RejectedMessage;
import com.veni.webhooks.core.source.SourceKind;
import com.veni.webhooks.core.source.SourceStatus;
import com.veni.webhooks.service.RejectedMessages;
import com.veni.webhooks.service.Services;
import io.vertx.core.http.HttpMethod;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** How the outbox and Kafka are doing, and the messages that they set aside. */
final class SourceApi {
    private static final String ALL = "/rejected-messages";
    private static final String ONE = ALL + "/:id";

    record SourceView(
            SourceKind source,
            boolean up,
            Instant since,
            @Nullable String lastError,
            long waiting,
            double lagSeconds) {
        static SourceView of(SourceStatus status, long now) {
            return new SourceView(
                    status.source(),
                    status.up(),
                    Instant.ofEpochMilli(status.since()),
                    status.lastError(),
                    status.waiting(),
                    status.lagSeconds(now));
        }
    }

    record RejectedView(
            UUID id,
            SourceKind source,
            String origin,
            Instant rejectedAt,
            int status,
            @Nullable String field,
            String reason,
            @Nullable String key,
            int bytes,
            boolean truncated,
            String message) {
        static RejectedView of(RejectedMessage rejected) {
            Message message = rejected.message();
            return new RejectedView(
                    rejected.id(),
                    message.source(),
                    message.origin(),
                    Instant.ofEpochMilli(rejected.rejectedAt()),
                    rejected.reason().status(),
                    rejected.reason().field(),
                    rejected.reason().text(),
                    message.key(),
                    message.bytes(),
                    rejected.truncated(),
                    rejected.text());
        }
    }

    private SourceApi() {}

    static void declare(Routes routes, Services services) {
        RejectedMessages rejected = services.rejectedMessages;
        routes.get(
                "/sources",
                call -> new Page<>(services.sources.statuses(call.actor()), null)
                        .map(status -> SourceView.of(status, services.clock.millis())));
        routes.list(
                ALL, List.of(), call -> rejected.list(call.actor(), call.page()).map(RejectedView::of));
        routes.on(HttpMethod.POST, ALL + "/retry", call -> {
            call.fields();
            return Reply.ok(rejected.retryAll(call.actor()));
        });
        routes.get(ONE, call -> RejectedView.of(rejected.get(call.actor(), call.path("id"))));
        routes.delete(ONE, call -> rejected.discard(call.actor(), call.path("id")));
        routes.on(HttpMethod.POST, ONE + "/retry", call -> {
            call.fields();
            return new Reply(202, rejected.retry(call.actor(), call.path("id")));
        });
    }
}
