package com.veni.webhooks.core.event;

import com.veni.webhooks.core.Refusal;
import java.util.regex.Pattern;

/** Event names, the patterns that subscribe to them, and the names that the service keeps for itself. */
public final class EventNames {
    public static final String PING = "webhook.ping";
    public static final String SUBSCRIPTION_DISABLED = "webhook.subscription_disabled";
    public static final String SUBSCRIPTION_RECOVERED = "webhook.subscription_recovered";
    public static final String DELIVERY_EXHAUSTED = "webhook.delivery_exhausted";

    private static final Pattern NAME = Pattern.compile("[a-z0-9][a-z0-9_-]*(\\.[a-z0-9_-]+)*");
    private static final int LONGEST = 100;

    private EventNames() {}

    public static String checked(String field, String name) {
        if (name.length() > LONGEST || !NAME.matcher(name).matches()) {
            throw Refusal.invalid(
                    field, "Use up to %s lower-case letters, digits, '_', '-' and dots, as in order.created.", LONGEST);
        }
        return name;
    }

    /** Only the service raises these. */
    public static boolean reserved(String name) {
        return name.startsWith("webhook.");
    }

    /** Whether the body is the flat one of partner deliveries, in place of the envelope. */
    public static boolean flat(String name) {
        return name.startsWith("delivery.");
    }

    /** A pattern is a name, a prefix such as {@code order.*}, or {@code *}. */
    public static boolean matches(String pattern, String name) {
        return pattern.equals(name)
                || pattern.equals("*")
                || (pattern.endsWith(".*") && name.regionMatches(0, pattern, 0, pattern.length() - 1));
    }
}
