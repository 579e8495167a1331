package com.veni.webhooks.portal;

import com.veni.webhooks.service.Rollups;
import com.veni.webhooks.service.Services;
import io.vertx.ext.web.Router;
import java.util.concurrent.Executor;

/** Puts the portal and the console on a router. */
public final class Sites {
    private Sites() {}

    public static void declare(Router router, Services services, Rollups rollups, Executor workers) {
        Assets.declare(router);
        Routes routes = new Routes(router, services, workers);
        new SignInPages(services).declare(routes);

        SubscriptionPages subscriptions = new SubscriptionPages(services, rollups);
        subscriptions.declare(routes);
        new SettingsPages(services, subscriptions).declare(routes);
        new DeliveryPages(services, subscriptions).declare(routes);

        new OverviewPages(services, rollups).declare(routes);
        new FleetPages(services).declare(routes);
        new OwnerPages(services).declare(routes);
        new CatalogPages(services).declare(routes);
        new RejectedPages(services).declare(routes);
        routes.refuseTheRest();
    }
}
