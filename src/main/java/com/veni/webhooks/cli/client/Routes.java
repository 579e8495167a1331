package com.veni.webhooks.cli.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.veni.webhooks.cli.terminal.Failure;
import java.net.URLEncoder;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import tools.jackson.databind.node.ObjectNode;

/** The API's paths, made from what people type. */
final class Routes {
    static final String OWNER = "restaurants/ID, partners/ID or platform. With an owner's key, the ID is 'me'.";

    private static final Pattern KIND_AND_ID = Pattern.compile("(restaurant|partner)s?/(.+)");

    private Routes() {}

    static String owner(String owner) {
        if (owner.equals("platform")) {
            return owner;
        }
        Matcher parts = KIND_AND_ID.matcher(owner);
        if (!parts.matches()) {
            throw Failure.usage("'" + owner + "' is not an owner. Write " + OWNER);
        }
        return under(parts.group(1) + "s", parts.group(2));
    }

    static String subscription(String owner, String id) {
        return under(owner(owner) + "/webhooks", id);
    }

    static String under(String path, String id) {
        // These would name the parent, and a delete would then take too much.
        if (id.matches("\\.{0,2}")) {
            throw Failure.usage("'" + id + "' is not an id.");
        }
        return path + "/" + encode(id);
    }

    static String withQuery(String path, ObjectNode query) {
        return query.propertyStream()
                .map(field -> field.getKey() + "=" + encode(field.getValue().asString()))
                .collect(Collectors.joining("&", path + "?", ""));
    }

    private static String encode(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }
}
