package com.veni.webhooks.portal;

import com.veni.webhooks.core.Texts;
import java.util.Optional;
import java.util.stream.Stream;

/** What an action did, said on the page that it leads to. It travels in that page's query. */
enum Notice {
    SAVED,
    DELETED,
    DISABLED,
    ENABLED,
    ENABLED_MANY,
    RESENT,
    REPLAYING,
    REVOKED,
    PUBLISHED;

    static final String NAME = "done";
    static final String COUNT = "count";

    String query(long count) {
        return "?" + NAME + "=" + Texts.of(this) + (count == 0 ? "" : "&" + COUNT + "=" + count);
    }

    static Optional<String> in(Form query, Words w) {
        long count = query.text(COUNT).matches("[0-9]{1,18}") ? Long.parseLong(query.text(COUNT)) : 0;
        return Stream.of(values())
                .filter(notice -> Texts.of(notice).equals(query.text(NAME)))
                .findAny()
                .map(notice -> notice.text(w, count));
    }

    private String text(Words w, long count) {
        return switch (this) {
            case SAVED -> w.t("Saved.");
            case DELETED -> w.t("Deleted.");
            case DISABLED -> w.t("The subscription is disabled.");
            case ENABLED -> w.t("The subscription is enabled.") + (count == 0 ? "" : " " + REPLAYING.text(w, count));
            case ENABLED_MANY -> w.n(count, "%s subscription was enabled.", "%s subscriptions were enabled.");
            case RESENT -> w.t("The delivery is on its way again.");
            case REPLAYING -> w.n(count, "%s delivery is being resent.", "%s deliveries are being resent.");
            case REVOKED -> w.t("The key is revoked.");
            case PUBLISHED -> w.n(count, "%s message became an event.", "%s messages became events.");
        };
    }
}
