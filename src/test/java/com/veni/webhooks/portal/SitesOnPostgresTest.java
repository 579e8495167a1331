package com.veni.webhooks.portal;

import static com.veni.webhooks.testing.Eventually.eventually;
import static com.veni.webhooks.testing.Json.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.veni.webhooks.testing.Api;
import com.veni.webhooks.testing.Database;
import com.veni.webhooks.testing.Hook;
import com.veni.webhooks.testing.Installation;
import com.veni.webhooks.testing.OutboxDb;
import com.veni.webhooks.testing.Owner;
import com.veni.webhooks.testing.Postgres;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("system")
class SitesOnPostgresTest extends SitesCases {
    @Override
    Database database() {
        return Database.POSTGRESQL;
    }

    @Test
    void theConsoleRetriesAllRefusedMessagesAndDiscardsOne() {
        OutboxDb outbox = new OutboxDb(Postgres.shared().newDatabase()).createTable();
        try (var own = Installation.on(database()).with(outbox.flag())) {
            Api api = own.start().admin();
            Owner owner = api.newRestaurant();
            Hook hook = owner.subscribe(receiver);
            String paid = owner.event("order.paid", "{}");
            outbox.insert(List.of(paid, "<b>not JSON</b>", paid));
            eventually(() -> assertThat(api.all("rejected-messages")).hasSize(3));
            api.put("event-types/order.paid", json("{'description':'Paid','audience':['restaurant']}"))
                    .expect(201);

            Visitor operator = Visitor.operator(api);
            String retryAll = "/console/refused/retry-all";
            String discard = "/console/refused/discard";
            assertThat(operator.get("/console/refused").body()).contains('"' + retryAll + '"', '"' + discard + '"');
            assertThat(operator.submit(retryAll))
                    .contains("2 messages became events.", "&lt;b&gt;not JSON")
                    .doesNotContain("<b>not", "order.paid");
            assertThat(operator.submit(retryAll)).contains("0 messages became events.");
            hook.awaitCount("delivered", 2);

            String id = api.get("rejected-messages").text("items/0/id");
            operator.post("/console/refused/retry", "id", id).expectProblem(400, "not valid JSON");
            assertThat(operator.submit(discard, "id", id)).contains("No refused messages");
            operator.post(discard, "id", id).expectProblem(404, "retried or discarded");
            assertThat(hook.deliveries()).hasSize(2);
        }
    }

    @Test
    void aSignInAndItsFormsWorkOnEveryNodeUntilTheTokenChanges() {
        try (var cluster = Installation.on(database())) {
            Api first = cluster.start().admin();
            Api second = cluster.start().admin();
            Visitor visitor = Visitor.of(first.newRestaurant());
            Visitor operator = Visitor.operator(first);
            visitor.port = second.port();
            operator.port = second.port();
            assertThat(visitor.post("/portal/new/save", "url", receiver.url(), "events", "*")
                            .expect(200)
                            .body())
                    .contains("whsec_");
            operator.get("/console").expect(200);

            operator.port = cluster.with("--admin-token=another-operator-token-0123456789")
                    .start()
                    .admin()
                    .port();
            operator.get("/console").expect(303);
        }
    }
}
