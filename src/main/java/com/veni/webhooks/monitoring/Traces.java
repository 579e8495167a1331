package com.veni.webhooks.monitoring;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.veni.webhooks.core.AttemptError;
import com.veni.webhooks.core.Texts;
import com.veni.webhooks.core.delivery.Attempt;
import com.veni.webhooks.core.delivery.Observer;
import com.veni.webhooks.core.delivery.Outcome;
import com.veni.webhooks.core.event.Event;
import com.veni.webhooks.core.event.RoutedEvent;
import com.veni.webhooks.store.Directory;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanKind;
import io.opentelemetry.api.trace.StatusCode;
import io.opentelemetry.api.trace.Tracer;
import io.opentelemetry.api.trace.propagation.W3CTraceContextPropagator;
import io.opentelemetry.context.Context;
import io.opentelemetry.context.propagation.TextMapGetter;
import io.opentelemetry.exporter.otlp.http.trace.OtlpHttpSpanExporter;
import io.opentelemetry.sdk.resources.Resource;
import io.opentelemetry.sdk.trace.SdkTracerProvider;
import io.opentelemetry.sdk.trace.export.BatchSpanProcessor;
import io.opentelemetry.sdk.trace.samplers.Sampler;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.bridge.SLF4JBridgeHandler;

/**
 * Adds an event's publish and its attempts to the publisher's trace, if that is sampled. Spans are made afterwards,
 * from what was stored, and are dropped if the collector falls behind.
 */
public final class Traces implements Observer, AutoCloseable {
    private static final String HEADER = "traceparent";
    private static final TextMapGetter<String> ONLY_HEADER = new TextMapGetter<>() {
        @Override
        public List<String> keys(String traceparent) {
            return List.of(HEADER);
        }

        @Override
        public @Nullable String get(@Nullable String traceparent, String name) {
            return name.equals(HEADER) ? traceparent : null;
        }
    };

    private final SdkTracerProvider provider;
    private final Tracer tracer;
    private final Directory directory;
    private final Clock clock;

    /** @param collector with no path, it gets OTLP's usual one */
    public Traces(URI collector, String node, Directory directory, Clock clock) {
        this.directory = directory;
        this.clock = clock;
        // The exporter reports its failures through java.util.logging.
        SLF4JBridgeHandler.removeHandlersForRootLogger();
        SLF4JBridgeHandler.install();
        URI endpoint = collector.getPath().length() > 1 ? collector : collector.resolve("/v1/traces");
        OtlpHttpSpanExporter exporter =
                OtlpHttpSpanExporter.builder().setEndpoint(endpoint.toString()).build();
        provider = SdkTracerProvider.builder()
                .setResource(Resource.getDefault().toBuilder()
                        .put("service.name", "veni-webhooks")
                        .put("service.instance.id", node)
                        .build())
                .setSampler(Sampler.parentBased(Sampler.alwaysOff()))
                .addSpanProcessor(BatchSpanProcessor.builder(exporter)
                        .setScheduleDelay(Duration.ofSeconds(1))
                        .setMaxQueueSize(8_192)
                        .build())
                .build();
        tracer = provider.get("com.veni.webhooks");
    }

    @Override
    public void accepted(RoutedEvent routed) {
        Event event = routed.event();
        if (event.traceparent() != null) {
            start("publish", SpanKind.SERVER, event, event.createdAt())
                    .setAttribute("veni.event.id", routed.id().toString())
                    .setAttribute("veni.deliveries", routed.routes().size())
                    .end(clock.instant());
        }
    }

    @Override
    public void recorded(Event event, Outcome outcome) {
        Attempt attempt = outcome.attempt();
        if (event.traceparent() == null || attempt == null) {
            return;
        }
        var subscription = requireNonNull(directory.subscription(outcome.claim().subscription()));
        // The URL is left out, since it may hold a token.
        Span span = start("attempt", SpanKind.CLIENT, event, attempt.at())
                .setAttribute("veni.delivery.id", outcome.claim().delivery().toString())
                .setAttribute("veni.delivery.status", Texts.of(outcome.next().status()))
                .setAttribute("veni.subscription.id", subscription.id().toString())
                .setAttribute("veni.attempt", outcome.claim().attemptCount() + 1L);
        Integer status = attempt.exchange().statusCode();
        if (status != null) {
            span.setAttribute("http.response.status_code", status.longValue());
        }
        AttemptError error = attempt.exchange().error();
        if (error != null) {
            span.setStatus(StatusCode.ERROR)
                    .setAttribute("error.type", Texts.of(error))
                    .setAttribute("veni.fault", Texts.of(error.fault));
        }
        span.end(attempt.at() + attempt.durationMs(), MILLISECONDS);
    }

    private Span start(String step, SpanKind kind, Event event, long at) {
        Context parent =
                W3CTraceContextPropagator.getInstance().extract(Context.root(), event.traceparent(), ONLY_HEADER);
        return tracer.spanBuilder(step + " " + event.name())
                .setParent(parent)
                .setSpanKind(kind)
                .setStartTimestamp(at, MILLISECONDS)
                .startSpan();
    }

    /** Sends the last spans, but does not let a dead collector hold up the stop. */
    @Override
    public void close() {
        provider.shutdown().join(2_000, MILLISECONDS);
    }
}
