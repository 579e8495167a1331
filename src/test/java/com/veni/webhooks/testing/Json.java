package com.veni.webhooks.testing;

import java.util.List;
import java.util.Locale;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** JSON for tests, independent of the service's own reading and writing. */
public final class Json {
    private Json() {}

    /** JSON written with single quotes. The values fill each {@code %s} as they are. */
    public static String json(String template, Object... values) {
        return String.format(Locale.ROOT, template.replace('\'', '"'), values);
    }

    /** Any text as a JSON string, quotes included. */
    public static String quoted(String text) {
        return JsonMapper.shared().writeValueAsString(text);
    }

    public static JsonNode parse(String text) {
        return JsonMapper.shared().readTree(text);
    }

    /** A field's value as text, or null where it is null or absent. The path is like {@code attempts/0/error}. */
    public static String text(JsonNode node, String path) {
        JsonNode value = node.at("/" + path);
        return value.isMissingNode() || value.isNull() ? null : value.isString() ? value.asString() : value.toString();
    }

    /** One field of each node. */
    public static List<String> each(List<JsonNode> nodes, String path) {
        return nodes.stream().map(node -> text(node, path)).toList();
    }
}
