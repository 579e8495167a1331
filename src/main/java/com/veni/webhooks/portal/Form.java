package com.veni.webhooks.portal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.veni.webhooks.core.Page;
import com.veni.webhooks.core.Refusal;
import com.veni.webhooks.core.Texts;
import com.veni.webhooks.core.delivery.DeliveryFilter;
import com.veni.webhooks.core.delivery.Status;
import io.vertx.core.MultiMap;
import java.net.URLEncoder;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The fields of a query or of a posted form. A field that is missing reads as empty. */
public final class Form {
    private final MultiMap fields;

    Form(MultiMap fields) {
        this.fields = fields;
    }

    static Form empty() {
        return new Form(MultiMap.caseInsensitiveMultiMap());
    }

    Form set(String name, @Nullable Object value) {
        if (value != null && !value.equals(false)) {
            fields.add(name, value.toString());
        }
        return this;
    }

    public String text(String name) {
        return requireNonNullElse(fields.get(name), "").replace("\r\n", "\n").strip();
    }

    @Nullable
    String optional(String name) {
        return has(name) ? text(name) : null;
    }

    public boolean has(String name) {
        return !text(name).isEmpty();
    }

    public boolean hasAny(String... names) {
        return Stream.of(names).anyMatch(this::has);
    }

    public List<String> all(String name) {
        return fields.getAll(name);
    }

    @Nullable
    Integer whole(String name) {
        if (has(name) && !text(name).matches("[0-9]{1,9}")) {
            throw Refusal.invalid(name, "Give a whole number.");
        }
        return has(name) ? Integer.valueOf(text(name)) : null;
    }

    <E extends Enum<E>> @Nullable E choice(String name, Class<E> type) {
        return has(name) ? Texts.constant(name, type, text(name)) : null;
    }

    /** What a browser's date and time field sends, in the viewer's zone. */
    @Nullable
    Instant time(String name, ZoneId zone) {
        try {
            if (has(name) && !text(name).matches("[0-9]{4}-.*")) {
                throw new DateTimeException("The year has not four digits");
            }
            return has(name) ? LocalDateTime.parse(text(name)).atZone(zone).toInstant() : null;
        } catch (DateTimeException e) {
            throw Refusal.invalid(name, "Give a date and a time.");
        }
    }

    /** The search form. Its end is given to the minute, and takes in all of that minute. */
    DeliveryFilter filter(ZoneId zone) {
        Instant until = time("until", zone);
        return new DeliveryFilter(
                choice("status", Status.class),
                optional("event"),
                optional("external_ref"),
                time("since", zone),
                until == null ? null : until.plusSeconds(59 - until.atZone(zone).getSecond()));
    }

    public boolean searches() {
        return hasAny("status", "event", "external_ref", "since", "until");
    }

    Page.Request page(int limit) {
        return new Page.Request(limit, has("cursor") ? Page.Cursor.parse(text("cursor")) : Page.Cursor.START);
    }

    /** These fields as a query, with one of them set, or left out if its value is empty. Notices do not carry over. */
    public String query(String name, String value) {
        Set<String> dropped = new HashSet<>(List.of(name, Notice.NAME, Notice.COUNT, Browser.LANGUAGE));
        String query = Stream.concat(
                        fields.entries().stream().filter(field -> !dropped.contains(field.getKey())),
                        Stream.of(Map.entry(name, value)))
                .filter(field -> !field.getValue().isEmpty())
                .map(field ->
                        URLEncoder.encode(field.getKey(), UTF_8) + "=" + URLEncoder.encode(field.getValue(), UTF_8))
                .collect(Collectors.joining("&"));
        return query.isEmpty() ? "" : "?" + query;
    }
}
