package com.veni.webhooks.portal;

import static org.assertj.core.api.Assertions.assertThat;

import com.veni.webhooks.testing.Api;
import com.veni.webhooks.testing.Database;
import com.veni.webhooks.testing.Installation;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("system")
class SitesOnPostgresTest extends SitesCases {
    @Override
    Database database() {
        return Database.POSTGRESQL;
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
