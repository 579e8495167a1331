package com.veni.webhooks.portal;

import com.veni.webhooks.core.delivery.Traffic;
import com.veni.webhooks.service.Rollups;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Columns over time, each in two layers, for a template to draw.
 *
 * @param top the value at the top of the scale
 * @param ticks times, evenly spread from the start to the end
 */
public record Chart(String title, List<Key> keys, List<Column> columns, long top, String topLabel, List<String> ticks) {
    /** One layer: its name, its style, and its figure for the whole time. */
    public record Key(String name, String tone, String figure) {}

    /** @param whole the height of both layers together */
    public record Column(String tip, long lower, long whole) {}

    private record Layer<T>(String name, String tone, ToLongFunction<T> value) {}

    /** In hundredths of the chart. Anything above zero shows. */
    public long height(long value) {
        return value == 0 ? 0 : Math.max(2, 100 * value / top);
    }

    public String summary() {
        return keys.stream()
                .map(key -> key.name() + ": " + key.figure())
                .collect(Collectors.joining(", ", title + ". ", ""));
    }

    static Chart attempts(Words w, Rollups.Series<Rollups.Attempts> series) {
        return stacked(
                w,
                w.t("Last 24 hours"),
                series,
                new Layer<>(w.t("Delivered"), "good", Rollups.Attempts::delivered),
                new Layer<>(w.t("Failed attempts"), "bad", Rollups.Attempts::failed));
    }

    static Chart throughput(Words w, Rollups.Series<Traffic> series) {
        return stacked(
                w,
                w.t("Throughput"),
                series,
                new Layer<>(w.t("Delivered"), "good", Traffic::delivered),
                new Layer<>(
                        w.t("Failed attempts"), "bad", traffic -> traffic.receiverFaults() + traffic.internalFaults()));
    }

    static Chart failures(Words w, Rollups.Series<Traffic> series) {
        return stacked(
                w,
                w.t("Failed attempts"),
                series,
                new Layer<>(w.t("The receiver's fault"), "bad", Traffic::receiverFaults),
                new Layer<>(w.t("Our fault"), "warn", Traffic::internalFaults));
    }

    static Chart latency(Words w, Rollups.Series<Traffic> series) {
        Traffic all = new Traffic();
        series.stretches().forEach(all::add);
        LongFunction<String> shown = millis -> millis == 0 ? "–" : "≤ " + w.duration(millis);
        Function<Traffic, List<Key>> keys = traffic -> List.of(
                new Key(w.t("Median"), "busy", shown.apply(traffic.latency(50))),
                new Key("p99", "faint", shown.apply(traffic.latency(99))));
        List<Column> columns = columns(
                w,
                series,
                (time, traffic) ->
                        new Column(tip(time, keys.apply(traffic)), traffic.latency(50), traffic.latency(99)));
        return of(w, w.t("Latency of first attempts"), series, keys.apply(all), columns, w::duration);
    }

    private static <T> Chart stacked(Words w, String title, Rollups.Series<T> series, Layer<T> lower, Layer<T> upper) {
        Function<List<T>, List<Key>> keys = stretches -> Stream.of(lower, upper)
                .map(layer -> new Key(
                        layer.name(),
                        layer.tone(),
                        w.number(stretches.stream().mapToLong(layer.value()).sum())))
                .toList();
        List<Column> columns = columns(w, series, (time, stretch) -> {
            long below = lower.value().applyAsLong(stretch);
            return new Column(
                    tip(time, keys.apply(List.of(stretch))),
                    below,
                    below + upper.value().applyAsLong(stretch));
        });
        return of(w, title, series, keys.apply(series.stretches()), columns, w::number);
    }

    private static <T> List<Column> columns(Words w, Rollups.Series<T> series, BiFunction<String, T, Column> column) {
        return IntStream.range(0, series.stretches().size())
                .mapToObj(i -> column.apply(
                        w.clock(series.from() + i * series.step()),
                        series.stretches().get(i)))
                .toList();
    }

    private static String tip(String time, List<Key> keys) {
        return keys.stream()
                .map(key -> key.name() + ": " + key.figure())
                .collect(Collectors.joining(", ", time + " · ", ""));
    }

    private static Chart of(
            Words w,
            String title,
            Rollups.Series<?> series,
            List<Key> keys,
            List<Column> columns,
            LongFunction<String> label) {
        long top = roundedUp(columns.stream().mapToLong(Column::whole).max().orElse(0));
        List<String> ticks = IntStream.rangeClosed(0, 4)
                .mapToObj(quarter -> w.clock(series.from() + series.step() * columns.size() * quarter / 4))
                .toList();
        return new Chart(title, keys, columns, top, label.apply(top), ticks);
    }

    /** To one significant digit. */
    private static long roundedUp(long value) {
        long unit = 1;
        while (value > 10 * unit) {
            unit *= 10;
        }
        return Math.max(1, (value + unit - 1) / unit * unit);
    }
}
