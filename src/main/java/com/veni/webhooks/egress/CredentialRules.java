package com.veni.webhooks.egress;

import com.veni.webhooks.core.Credentials;
import com.veni.webhooks.core.Credentials.OAuth2;
import com.veni.webhooks.core.Header;
import com.veni.webhooks.core.ReceiverUrl;
import com.veni.webhooks.core.Refusal;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** What a subscription's credentials must be like. They are checked when saved, so that sending need not. */
final class CredentialRules {
    private static final int MAX_HEADERS = 20;
    // Common servers refuse a request with more than 8 KB of headers.
    private static final int MAX_HEADERS_LENGTH = 6000;
    private static final int MAX_OAUTH2_LENGTH = 2048;
    private static final Pattern NAME = Pattern.compile("[A-Za-z0-9!#$%&'*+.^_`|~-]{1,100}");
    private static final Pattern VALUE = Pattern.compile("[\\t -~]*");
    private static final Set<String> TRANSPORT_HEADERS = Set.of(
            "host",
            "content-length",
            "content-encoding",
            "transfer-encoding",
            "connection",
            "keep-alive",
            "te",
            "trailer",
            "upgrade",
            "expect",
            "proxy-authorization",
            "proxy-authenticate",
            "proxy-connection",
            "http2-settings");

    private CredentialRules() {}

    static void check(Credentials credentials) {
        Set<String> names = checkHeaders(credentials.headers());
        if (credentials.oauth2() != null) {
            checkOAuth2(credentials.oauth2());
            if (names.contains("authorization")) {
                throw Refusal.invalid("headers", "OAuth2 sets the Authorization header itself. Remove one of the two.");
            }
        }
        if (credentials.clientCertificate() != null) {
            ClientKeys.load(credentials.clientCertificate());
        }
    }

    private static Set<String> checkHeaders(List<Header> headers) {
        int length = headers.stream()
                .mapToInt(header -> header.name().length() + header.value().length())
                .sum();
        if (headers.size() > MAX_HEADERS || length > MAX_HEADERS_LENGTH) {
            throw Refusal.invalid(
                    "headers",
                    "There may be at most %s headers, of %s characters in all.",
                    MAX_HEADERS,
                    MAX_HEADERS_LENGTH);
        }
        Set<String> names = new HashSet<>();
        for (Header header : headers) {
            // A bad name is not repeated: it is often a whole header line, secret and all.
            if (!NAME.matcher(header.name()).matches()) {
                throw Refusal.invalid(
                        "headers", "A header name is not valid. Use letters, digits and hyphens, as in X-Api-Key.");
            }
            String name = header.name().toLowerCase(Locale.ROOT);
            if (TRANSPORT_HEADERS.contains(name)) {
                throw Refusal.invalid(
                        "headers",
                        "The header %s controls the connection and cannot be set. Remove it.",
                        header.name());
            }
            if (!names.add(name)) {
                throw Refusal.invalid("headers", "The header %s is given twice. Keep one.", header.name());
            }
            if (!VALUE.matcher(header.value()).matches()) {
                throw Refusal.invalid(
                        "headers", "The value of the header %s must be one line of ASCII text.", header.name());
            }
        }
        return names;
    }

    private static void checkOAuth2(OAuth2 oauth2) {
        ReceiverUrl.parse(Tokens.URL_FIELD, oauth2.tokenUrl());
        checkText("oauth2.client_id", oauth2.clientId());
        checkText("oauth2.client_secret", oauth2.clientSecret());
        if (oauth2.scope() != null && !oauth2.scope().isBlank()) {
            checkText("oauth2.scope", oauth2.scope());
        }
    }

    private static void checkText(String field, String text) {
        if (text.isBlank() || text.length() > MAX_OAUTH2_LENGTH) {
            throw Refusal.invalid(field, "Give a value of 1 to %s characters.", MAX_OAUTH2_LENGTH);
        }
    }
}
