package com.veni.webhooks.api;

import com.veni.webhooks.service.SignIns;
import io.vertx.core.http.HttpMethod;
import java.time.Instant;

/** One-use links into an owner's portal. */
final class PortalLinkApi {
    record LinkView(String url, Instant expiresAt) {}

    private PortalLinkApi() {}

    static void declare(Routes routes, SignIns signIns) {
        routes.on(HttpMethod.POST, "/{owner}/portal-links", call -> {
            call.fields();
            SignIns.Link link = signIns.link(call.actor(), call.owner());
            return new Reply(201, new LinkView(link.url(), link.expiresAt()));
        });
    }
}
