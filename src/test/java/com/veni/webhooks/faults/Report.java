package com.veni.webhooks.faults;

import com.veni.webhooks.faults.Checker.Breach;
import com.veni.webhooks.testing.Database;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;

/** What came of a round. */
record Report(Plan plan, List<String> faults, Duration took, Evidence evidence, Checker.Verdict verdict) {
    private static final int CASES_SHOWN = 5;

    void assertNoBreach() {
        if (!verdict.breaches().isEmpty()) {
            var text = new StringBuilder(plan + " broke its promises. The logs are in target/faults.");
            verdict.breaches().forEach((breach, cases) -> {
                text.append('\n').append(breach.label).append(": ").append(cases.size());
                cases.stream()
                        .limit(CASES_SHOWN)
                        .forEach(one -> text.append("\n  ").append(one));
            });
            throw new AssertionError(text);
        }
    }

    /** In Markdown, with a column for each round. */
    static String table(List<Report> reports) {
        var table = new StringBuilder("| |");
        reports.forEach(report -> table.append(
                report.plan().database() == Database.SQLITE
                        ? " SQLite |"
                        : " PostgreSQL, " + report.plan().nodes() + " nodes |"));
        table.append("\n|---|").append("--:|".repeat(reports.size())).append('\n');
        table.append(row(reports, "Seconds under load", it -> it.took().toSeconds()));
        table.append(row(reports, "**Faults**", it -> it.faults().size()));
        reports.stream()
                .flatMap(report -> report.faults().stream())
                .distinct()
                .sorted(String.CASE_INSENSITIVE_ORDER)
                .forEach(name ->
                        table.append(row(reports, "– " + name, it -> Collections.frequency(it.faults(), name))));
        table.append(row(
                reports, "**Events accepted**", it -> it.evidence().accepted().size()));
        table.append(row(reports, "Deliveries", it -> it.verdict().deliveries()));
        for (Breach breach : Breach.values()) {
            table.append(row(reports, "**" + breach.label + "**", it -> it.count(breach)));
        }
        table.append(row(
                reports,
                "Repeats on `fast`, with the same id",
                it -> it.verdict().repeats()));
        table.append(
                row(reports, "`outcome_unknown` on `none`", it -> it.verdict().unknown()));
        table.append(
                row(reports, "– of those, never arrived", it -> it.verdict().unknownUnsent()));
        table.append(row(reports, "Longest wait for a first attempt, seconds", Report::longestWaitSeconds));
        return table.toString();
    }

    private int count(Breach breach) {
        return verdict.breaches().getOrDefault(breach, List.of()).size();
    }

    private long longestWaitSeconds() {
        return Math.round(Collections.max(verdict.longestWaits().values()).toMillis() / 1e3);
    }

    private static String row(List<Report> reports, String label, ToLongFunction<Report> figure) {
        return reports.stream()
                .map(report -> String.format(Locale.ROOT, "%,d", figure.applyAsLong(report)))
                .collect(Collectors.joining(" | ", "| " + label + " | ", " |\n"));
    }
}
