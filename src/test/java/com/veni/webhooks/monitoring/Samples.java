package com.veni.webhooks.monitoring;

import com.veni.webhooks.testing.Api;
import java.util.Map;
import java.util.stream.Collectors;

/** One scrape, by series, such as {@code veni_backlog{status="failed"}}, written with single quotes. */
final class Samples {
    private Samples() {}

    static Map<String, Double> of(Api api) {
        return api.get("/metrics")
                .expect(200)
                .body()
                .lines()
                .filter(line -> !line.startsWith("#"))
                .collect(Collectors.toMap(
                        line -> line.substring(0, line.lastIndexOf(' ')).replace('"', '\''),
                        line -> Double.valueOf(line.substring(line.lastIndexOf(' ') + 1))));
    }
}
