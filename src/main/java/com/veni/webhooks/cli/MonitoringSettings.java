package com.veni.webhooks.cli;

import java.net.URI;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Metrics, logs and traces. */
final class MonitoringSettings {
    @Option(
            names = "--metrics-token",
            converter = SettingValues.Token.class,
            description = "A token, of at least 24 characters, that can read /metrics and nothing else.")
    @Nullable
    String metricsToken;

    @Option(
            names = "--log-json",
            arity = "0..1",
            fallbackValue = "true",
            description = "Write the log as one JSON object a line.")
    boolean logJson;

    @Option(
            names = "--otlp-url",
            converter = SettingValues.HttpUrl.class,
            description = "An OpenTelemetry collector's OTLP/HTTP address, such as http://localhost:4318, for traces.")
    @Nullable
    URI otlpUrl;
}
