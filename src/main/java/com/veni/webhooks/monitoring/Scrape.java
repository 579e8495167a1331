package com.veni.webhooks.monitoring;

import com.veni.webhooks.core.Texts;
import com.veni.webhooks.core.registry.Actor;
import com.veni.webhooks.core.source.SourceKind;
import com.veni.webhooks.core.source.SourceStatus;
import com.veni.webhooks.service.Overview;
import com.veni.webhooks.service.Services;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.system.FileDescriptorMetrics;
import io.micrometer.core.instrument.binder.system.ProcessorMetrics;
import io.micrometer.core.instrument.binder.system.UptimeMetrics;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** The Prometheus text: the node's meters, and gauges of the whole installation. A figure that is unknown is NaN. */
public final class Scrape implements Supplier<String> {
    private final PrometheusMeterRegistry registry;
    private final Services services;
    private volatile Overview.Snapshot overview = new Overview.Snapshot(null, null, 0, 0);
    private final Set<SourceKind> sources = ConcurrentHashMap.newKeySet();
    private boolean declared;

    public Scrape(Meters meters, Services services) {
        this.registry = meters.registry;
        this.services = services;
    }

    /** Blocks for at most the overview's short wait, however many rows there are. */
    @Override
    public String get() {
        overview = services.overview.get(Actor.OPERATOR);
        declareOnce();
        // A source may start after the first scrape.
        services.sources.statuses().forEach(status -> declare(status.source()));
        return registry.scrape();
    }

    /** At the first scrape, to spare the start. */
    private synchronized void declareOnce() {
        if (declared) {
            return;
        }
        declared = true;
        backlog("pending", Overview.Counts::pending);
        backlog("delivering", Overview.Counts::delivering);
        backlog("failed", Overview.Counts::failed);
        gauge(
                "veni.dead.letters",
                "Deliveries on the dead-letter list.",
                () -> of(overview.counts(), Overview.Counts::deadLetters));
        gauge(
                "veni.oldest.due.age.seconds",
                "How long the longest-waiting delivery has been due.",
                () -> of(overview.pulse(), pulse -> pulse.oldestDueAge().toMillis() / 1000.0));
        gauge(
                "veni.nodes",
                "Nodes that hold a lease.",
                () -> of(overview.pulse(), pulse -> pulse.nodes().size()));
        gauge("veni.database.up", "1 if the database answered the last read.", () -> overview.pulse() == null ? 0 : 1);
        disabled("failures", () -> overview.disabledAutomatically());
        disabled("request", () -> overview.disabled() - overview.disabledAutomatically());
        new JvmMemoryMetrics().bindTo(registry);
        new ProcessorMetrics().bindTo(registry);
        new FileDescriptorMetrics().bindTo(registry);
        new UptimeMetrics().bindTo(registry);
    }

    private void declare(SourceKind source) {
        if (!sources.add(source)) {
            return;
        }
        String[] label = {"source", Texts.of(source)};
        gauge(
                "veni.source.up",
                "1 if this node can read the source.",
                () -> status(source).up() ? 1 : 0,
                label);
        gauge(
                "veni.source.lag.messages",
                "Messages not yet taken.",
                () -> status(source).waiting(),
                label);
        gauge(
                "veni.source.lag.seconds",
                "How long the oldest of them has waited.",
                () -> status(source).lagSeconds(services.clock.millis()),
                label);
    }

    private SourceStatus status(SourceKind source) {
        return services.sources.statuses().stream()
                .filter(status -> status.source() == source)
                .findFirst()
                .orElseThrow();
    }

    private void backlog(String status, ToDoubleFunction<Overview.Counts> count) {
        gauge("veni.backlog", "Deliveries that have not ended.", () -> of(overview.counts(), count), "status", status);
    }

    private void disabled(String cause, Supplier<Number> count) {
        gauge("veni.subscriptions.disabled", "Subscriptions that are disabled.", count, "cause", cause);
    }

    private void gauge(String name, String help, Supplier<Number> value, String... labels) {
        Gauge.builder(name, value).description(help).tags(labels).register(registry);
    }

    private static <T> double of(@Nullable T reading, ToDoubleFunction<T> figure) {
        return reading == null ? Double.NaN : figure.applyAsDouble(reading);
    }
}
