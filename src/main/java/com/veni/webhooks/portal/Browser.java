package com.veni.webhooks.portal;

import com.veni.webhooks.core.Texts;
import com.veni.webhooks.service.SignIns;
import io.vertx.core.http.Cookie;
import io.vertx.core.http.CookieSameSite;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import java.net.URI;
import java.time.Duration;
import java.time.ZoneId;
import java.util.Optional;
import java.util.Set;

/** What a request says of the browser that made it: its cookies, its preferences, and the page that it came from. */
final class Browser {
    /** The name of the query field and of the cookie. */
    static final String LANGUAGE = "lang";

    private static final Set<String> ZONES = ZoneId.getAvailableZoneIds();

    private final HttpServerRequest request;
    private final URI publicUrl;

    Browser(HttpServerRequest request, URI publicUrl) {
        this.request = request;
        this.publicUrl = publicUrl;
    }

    /** Empty if there is none. */
    String session(Site site) {
        return cookie(sessionName(site));
    }

    void keepSession(Site site, String token) {
        set(Cookie.cookie(sessionName(site), token), SignIns.SESSION_LIFE);
    }

    void dropSession(Site site) {
        set(Cookie.cookie(sessionName(site), ""), Duration.ZERO);
    }

    /** The prefix keeps sibling domains and plain HTTP from planting a cookie of this name. */
    private String sessionName(Site site) {
        return (secure() ? "__Host-" : "") + "veni_" + Texts.of(site);
    }

    private boolean secure() {
        return "https".equalsIgnoreCase(publicUrl.getScheme())
                || "https".equals(request.getHeader("X-Forwarded-Proto"));
    }

    /** A choice is remembered, and wins over what the browser asks for. */
    Language language(String chosen) {
        Optional<Language> choice = Language.of(chosen);
        choice.ifPresent(language -> set(Cookie.cookie("veni_" + LANGUAGE, language.code), Duration.ofDays(365)));
        return choice.or(() -> Language.of(cookie("veni_" + LANGUAGE)))
                .orElseGet(() -> Language.accepted(request.getHeader(HttpHeaders.ACCEPT_LANGUAGE)));
    }

    /** The pages' script sets the cookie. */
    ZoneId zone() {
        String name = cookie("veni_zone");
        return ZoneId.of(ZONES.contains(name) ? name : "UTC");
    }

    /** Whether a script of ours asks for a part of a page. */
    boolean polls() {
        return request.getHeader("HX-Request") != null;
    }

    String address() {
        return request.remoteAddress().hostAddress();
    }

    /** Whether the browser says that another site's page made the request. Other clients say nothing. */
    boolean sentByAnotherSite() {
        String site = request.getHeader("Sec-Fetch-Site");
        if (site != null) {
            return !site.equals("same-origin") && !site.equals("none");
        }
        String origin = request.getHeader(HttpHeaders.ORIGIN);
        if (origin == null) {
            return false;
        }
        String authority = origin.replaceFirst("^https?://", "");
        return !authority.equalsIgnoreCase(request.getHeader(HttpHeaders.HOST))
                && !authority.equalsIgnoreCase(publicUrl.getAuthority());
    }

    private String cookie(String name) {
        Cookie cookie = request.getCookie(name);
        return cookie == null ? "" : cookie.getValue();
    }

    private void set(Cookie cookie, Duration life) {
        request.response()
                .addCookie(cookie.setPath("/")
                        .setMaxAge(life.toSeconds())
                        .setHttpOnly(true)
                        .setSecure(secure())
                        .setSameSite(CookieSameSite.LAX));
    }
}
