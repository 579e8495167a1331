package com.veni.webhooks.portal;

import static io.vertx.core.http.HttpMethod.GET;

import com.veni.webhooks.core.Page;
import com.veni.webhooks.core.delivery.Traffic;
import com.veni.webhooks.core.registry.Actor;
import com.veni.webhooks.core.registry.AuditEntry;
import com.veni.webhooks.core.registry.Owner;
import com.veni.webhooks.core.source.SourceStatus;
import com.veni.webhooks.service.Overview;
import com.veni.webhooks.service.Rollups;
import com.veni.webhooks.service.Services;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How the whole service is doing, and the audit trail. */
public final class OverviewPages {
    public record Dashboard(
            Overview.Snapshot snapshot,
            long failing,
            long rejected,
            long events,
            List<Chart> charts,
            List<SourceStatus> sources) {}

    public record Audited(AuditEntry entry, @Nullable Owner owner) {}

    private final Services services;
    private final Rollups rollups;

    OverviewPages(Services services, Rollups rollups) {
        this.services = services;
        this.rollups = rollups;
    }

    void declare(Routes routes) {
        routes.console(GET, "", this::dashboard);
        routes.console(GET, "/audit", visit -> audit(services.history.auditAll(visit.actor(), page(visit))));
        routes.owner(
                GET,
                "/activity",
                visit -> audit(
                        services.history.audit(visit.actor(), visit.owner().ref(), page(visit))));
    }

    private Answer dashboard(Visit visit) {
        Actor actor = visit.actor();
        Rollups.Series<Traffic> traffic =
                visit.query.has("day") ? rollups.service(actor, 30, 48) : rollups.service(actor, 1, 60);
        return Answer.page(
                "console/overview",
                new Dashboard(
                        services.overview.get(actor),
                        services.subscriptions.countWhere(actor, services.subscriptions.failing()),
                        services.rejectedMessages.count(actor),
                        traffic.stretches().stream().mapToLong(Traffic::events).sum(),
                        List.of(
                                Chart.throughput(visit.words, traffic),
                                Chart.failures(visit.words, traffic),
                                Chart.latency(visit.words, traffic)),
                        services.sources.statuses(actor)));
    }

    private static Page.Request page(Visit visit) {
        return visit.query.page(Page.Request.DEFAULT_LIMIT);
    }

    private Answer audit(Page<AuditEntry> entries) {
        return Answer.page("audit", entries.map(entry -> new Audited(entry, services.history.ownerOf(entry))));
    }
}
