package com.veni.webhooks.monitoring;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.veni.webhooks.testing.Api;
import com.veni.webhooks.testing.Database;
import com.veni.webhooks.testing.Installation;
import com.veni.webhooks.testing.Json;
import com.veni.webhooks.testing.Program;
import com.veni.webhooks.testing.net.DeadPort;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The dashboard, the alert rules and the manual, against what a node really serves. */
class ShippedQueriesTest {
    private static final Path ALERTS = Path.of("deploy/monitoring/alerts.yml");
    private static final Pattern SELECTOR = Pattern.compile("\\b((?:veni|jvm|process)_\\w+)(?:\\{([^}]*)})?");

    private static String scrape;
    private static Set<String> series;
    private static List<String> panels;

    @BeforeAll
    static void scrapeANodeWhoseOutboxIsDown() throws IOException {
        try (var outbox = new DeadPort();
                var installation = Installation.on(Database.SQLITE)) {
            installation.with("--outbox-url=postgresql://shop@127.0.0.1:" + outbox.port() + "/shop");
            Api admin = installation.start().admin();
            scrape = admin.get("/metrics").body();
            series = Samples.of(admin).keySet();
        }
        panels = Json.parse(Files.readString(Path.of("deploy/monitoring/dashboard.json")))
                .findValuesAsString("expr");
    }

    @Test
    void aSourceThatIsDownShows() {
        assertThat(scrape).contains("veni_source_up{source=\"outbox\"} 0.0");
    }

    @Test
    void everyQuerySelectsSeriesThatExist() throws IOException {
        assertThat(panels)
                .isNotEmpty()
                .allMatch(query -> SELECTOR.matcher(query).find());
        assertThat(unserved(String.join("\n", panels) + Files.readString(ALERTS)))
                .isEmpty();
        assertThat(unserved("veni_backlogs + veni_backlog{status=\"late\"} + sum by (owner) (veni_nodes)"))
                .hasSize(3);
    }

    @Test
    void theManualHasEveryMetricAndEveryAlert() throws IOException {
        String manual = Files.readString(Path.of("docs/monitoring.md"));
        List<String> alerts = found("alert: (\\w+)", Files.readString(ALERTS)).toList();

        assertThat(found("(?m)^\\| `(veni_\\w+)", manual))
                .containsExactlyInAnyOrderElementsOf(
                        found("# TYPE (veni_\\w+(?<!_max)) ", scrape).toList());
        assertThat(found("(?m)^### (Veni\\w+)", manual)).isEqualTo(alerts);
        assertThat(found("alertname: (\\w+)", Files.readString(ALERTS.resolveSibling("alerts.test.yml"))))
                .containsAll(alerts);
    }

    @Test
    @Tag("system")
    void promtoolAcceptsTheMetricsAndQueriesAndSeesEachAlertFire(@TempDir Path folder) throws IOException {
        String rules = panels.stream()
                .map(query -> "{record: panel, expr: " + Json.quoted(query.replace("$__rate_interval", "1m")) + "}")
                .collect(joining(", ", "groups: [{name: dashboard, rules: [", "]}]"));
        Path dashboard = Files.writeString(folder.resolve("dashboard.yml"), rules);
        String own = scrape.lines().filter(line -> line.contains("veni_")).collect(joining("\n", "", "\n"));

        Program.run(own, "promtool", "check", "metrics");
        Program.run("", "promtool", "check", "rules", "--lint=none", ALERTS.toString(), dashboard.toString());
        assertThat(Program.run("", "promtool", "test", "rules", "deploy/monitoring/alerts.test.yml"))
                .contains("SUCCESS");
    }

    /** The selectors and groupings whose name, label or value is in no series. Prometheus adds job and instance. */
    private static List<String> unserved(String queries) {
        Stream<String> selectors = SELECTOR.matcher(queries)
                .results()
                .filter(selector -> !served(selector.group(1), String.valueOf(selector.group(2))))
                .map(selector -> selector.group());
        Stream<String> groupings = found(" by \\(([^)]*)\\)", queries)
                .flatMap(labels -> Stream.of(labels.split(", ")))
                .filter(label -> !List.of("job", "instance").contains(label))
                .filter(label -> series.stream().noneMatch(one -> one.matches(".*[{,]" + label + "=.*")));
        return Stream.concat(selectors, groupings).toList();
    }

    private static boolean served(String name, String matchers) {
        List<String> labels = found("(\\w+!?=\"[^\"]*\")", matchers)
                .filter(matcher -> !matcher.startsWith("job"))
                .map(matcher -> matcher.replace("!", "").replace('"', '\''))
                .toList();
        return series.stream()
                .anyMatch(one -> (one.equals(name) || one.startsWith(name + "{"))
                        && labels.stream().allMatch(one::contains));
    }

    private static Stream<String> found(String pattern, String text) {
        return Pattern.compile(pattern).matcher(text).results().map(match -> match.group(1));
    }
}
