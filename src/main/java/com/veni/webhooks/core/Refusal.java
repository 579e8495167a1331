package com.veni.webhooks.core;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A request that is not carried out. The message names the cause and the mend, and is safe to show. */
public final class Refusal extends RuntimeException {
    public enum Kind {
        MALFORMED(400),
        UNAUTHENTICATED(401),
        FORBIDDEN(403),
        NOT_FOUND(404),
        CONFLICT(409),
        TOO_LARGE(413),
        INVALID(422),
        TOO_FAST(429),
        UNAVAILABLE(503);

        public final int status;

        Kind(int status) {
            this.status = status;
        }
    }

    private final Kind kind;
    private final @Nullable String field;
    private final String template;
    private final transient Object[] values;

    /**
     * @param template English text with {@code %s} for each value; a literal, because translations are keyed by it
     */
    public Refusal(Kind kind, @Nullable String field, String template, Object... values) {
        super(fill(template, values), null, false, false);
        this.kind = kind;
        this.field = field;
        this.template = template;
        this.values = values;
    }

    public static Refusal invalid(String field, String template, Object... values) {
        return new Refusal(Kind.INVALID, field, template, values);
    }

    public static Refusal of(Kind kind, String template, Object... values) {
        return new Refusal(kind, null, template, values);
    }

    public Kind kind() {
        return kind;
    }

    public @Nullable String field() {
        return field;
    }

    public String template() {
        return template;
    }

    public String detail() {
        return detailIn(template);
    }

    /** The message in other words, such as a translation of {@link #template()}. */
    public String detailIn(String otherTemplate) {
        return fill(otherTemplate, values);
    }

    /** The same refusal, for a field inside {@code parent}. */
    public Refusal within(String parent) {
        return new Refusal(kind, field == null ? parent : parent + "." + field, template, values);
    }

    private static String fill(String template, Object[] values) {
        return String.format(Locale.ROOT, template, values);
    }
}
