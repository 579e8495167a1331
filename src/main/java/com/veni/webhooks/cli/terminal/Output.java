package com.veni.webhooks.cli.terminal;

import com.veni.webhooks.core.Json;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;
import tools.jackson.databind.JsonNode;

/** Results go to standard output, for people or as JSON, and remarks to standard error. All of it is made printable. */
public final class Output {
    @Spec
    private CommandSpec spec = CommandSpec.create();

    @Option(names = "--json", description = "Print JSON, one object a line.")
    private boolean json;

    public boolean json() {
        return json;
    }

    public void line(String text) {
        spec.commandLine().getOut().println(Printable.line(text));
    }

    public void remark(String text) {
        spec.commandLine().getErr().println(Printable.line(text));
    }

    /** True once whatever reads the output, such as {@code head}, has gone. */
    public boolean closed() {
        return spec.commandLine().getOut().checkError();
    }

    /** A result that one sentence can tell. */
    public void result(Object value, String sentence) {
        line(json ? Json.MAPPER.writeValueAsString(value) : sentence);
    }

    /** Each field that has a value, on a line of its own. */
    public void fields(JsonNode object) {
        if (json) {
            line(object.toString());
            return;
        }
        aligned(object.propertyStream()
                .filter(field ->
                        !field.getValue().isNull() && !cell(field.getValue()).isEmpty())
                .map(field -> List.of(field.getKey(), cell(field.getValue())))
                .toList());
    }

    /** A column is a field's name. JSON has every field, and is printed as it comes. */
    public void table(Stream<JsonNode> items, String... columns) {
        if (json) {
            items.takeWhile(unused -> !closed()).forEach(item -> line(item.toString()));
            return;
        }
        List<List<String>> rows = new ArrayList<>();
        rows.add(Stream.of(columns).map(name -> name.toUpperCase(Locale.ROOT)).toList());
        items.forEach(item ->
                rows.add(Stream.of(columns).map(name -> cell(item.path(name))).toList()));
        if (rows.size() == 1) {
            remark("None.");
        } else {
            aligned(rows);
        }
    }

    private void aligned(List<List<String>> rows) {
        int[] widths = new int[rows.isEmpty() ? 0 : rows.get(0).size()];
        for (List<String> row : rows) {
            Arrays.setAll(
                    widths, column -> Math.max(widths[column], row.get(column).length()));
        }
        for (List<String> row : rows) {
            StringBuilder text = new StringBuilder();
            for (int column = 0; column < widths.length; column++) {
                text.append(row.get(column))
                        .append(" ".repeat(widths[column] - row.get(column).length() + 2));
            }
            line(text.toString().stripTrailing());
        }
    }

    private static String cell(JsonNode value) {
        if (value.isNull() || value.isMissingNode()) {
            return "-";
        }
        if (value.isArray()) {
            return value.valueStream().map(Output::cell).collect(Collectors.joining(","));
        }
        return Printable.line(value.isString() ? value.asString() : value.toString());
    }
}
