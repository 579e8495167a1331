package com.veni.webhooks.core;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HexFormat;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import okhttp3.HttpUrl;

/**
 * An http or https URL that names a domain. It may hold a token, so {@link #toString()} hides it.
 *
 * @param text the form to store and show: as it was given, trimmed
 * @param host lower-case ASCII, without a final dot
 * @param authority the value of the Host header
 * @param target path and query as they were given; only what cannot stand in a request line is percent-encoded
 */
public record ReceiverUrl(String text, boolean https, String host, int port, String authority, String target) {
    public static final int MAX_LENGTH = 2048;

    // Text pasted from a document brings no-break spaces, zero-width spaces and byte-order marks along.
    private static final Pattern PADDING =
            Pattern.compile("^[\\s\\p{Z}\\p{Cf}]+|(?<![\\s\\p{Z}\\p{Cf}])[\\s\\p{Z}\\p{Cf}]+\\z");
    private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Cs}]");
    // Split here because URL libraries rewrite the path and query, which would break a signed URL.
    private static final Pattern PARTS = Pattern.compile("(?is)(https?://)([^/?#]*)([^#]*).*");
    private static final Pattern DOMAIN = Pattern.compile("[a-z0-9_.-]{1,253}");
    // No top-level domain is a number, and every decimal, octal, hex or shortened IPv4 address ends in one.
    private static final Pattern ENDS_IN_NUMBER = Pattern.compile("(.*\\.)?([0-9]+|0x[0-9a-f]*)");

    public static ReceiverUrl parse(String field, String text) {
        String trimmed = PADDING.matcher(text).replaceAll("");
        if (trimmed.length() > MAX_LENGTH) {
            throw Refusal.invalid(field, "The URL is longer than %s characters. Shorten it.", MAX_LENGTH);
        }
        if (UNPRINTABLE.matcher(trimmed).find()) {
            throw Refusal.invalid(field, "The URL holds a line break or another control character. Remove it.");
        }
        Matcher parts = PARTS.matcher(trimmed);
        if (!parts.matches()) {
            throw Refusal.invalid(field, "The URL must begin with https://.");
        }
        HttpUrl origin = parseOrigin(field, parts.group(1), parts.group(2));
        String host = domain(field, origin.host());
        String authority = origin.port() == HttpUrl.defaultPort(origin.scheme()) ? host : host + ":" + origin.port();
        return new ReceiverUrl(trimmed, origin.isHttps(), host, origin.port(), authority, encode(parts.group(3)));
    }

    /** Scheme, host and port, the same however they were spelt. */
    public String origin() {
        return (https ? "https://" : "http://") + authority;
    }

    /** Equal for two URLs exactly when they make the same request. */
    public String canonical() {
        return origin() + target;
    }

    @Override
    public String toString() {
        return "ReceiverUrl[hidden]";
    }

    private static HttpUrl parseOrigin(String field, String scheme, String authority) {
        if (authority.contains("@")) {
            throw Refusal.invalid(
                    field, "The URL must not hold a user name or password. Send them in a custom header instead.");
        }
        // Either makes the library read an IPv6 address, and it throws on some that are too long.
        if (authority.contains("[") || authority.toLowerCase(Locale.ROOT).contains("%3a")) {
            throw ipAddress(field);
        }
        // Parsers disagree on whether a backslash ends the host.
        HttpUrl origin = authority.contains("\\") ? null : HttpUrl.parse(scheme + authority + "/");
        if (origin == null || !keepsPunycode(authority, origin.host())) {
            throw badHost(field);
        }
        return origin;
    }

    /** The library decodes a faulty label such as {@code xn--hook-}, and would lead to {@code hook} in its place. */
    private static boolean keepsPunycode(String authority, String host) {
        if (authority.chars().allMatch(c -> c < 0x80 && c != '%')) {
            return (authority.toLowerCase(Locale.ROOT) + ":").startsWith(host + ":");
        }
        HttpUrl again = HttpUrl.parse("https://" + host);
        return again != null && again.host().equals(host);
    }

    private static String domain(String field, String host) {
        String name = host.endsWith(".") ? host.substring(0, host.length() - 1) : host;
        if (name.contains(":") || ENDS_IN_NUMBER.matcher(name).matches()) {
            throw ipAddress(field);
        }
        if (!DOMAIN.matcher(name).matches()) {
            throw badHost(field);
        }
        return name;
    }

    private static String encode(String pathAndQuery) {
        StringBuilder target = new StringBuilder(pathAndQuery.startsWith("/") ? "" : "/");
        for (byte b : pathAndQuery.getBytes(UTF_8)) {
            if (b > ' ') {
                target.append((char) b);
            } else {
                target.append('%').append(HexFormat.of().withUpperCase().toHexDigits(b));
            }
        }
        return target.toString();
    }

    private static Refusal ipAddress(String field) {
        return Refusal.invalid(field, "The URL must name a domain, not an IP address.");
    }

    private static Refusal badHost(String field) {
        return Refusal.invalid(field, "The URL's host name or port is not valid. Check its spelling.");
    }
}
