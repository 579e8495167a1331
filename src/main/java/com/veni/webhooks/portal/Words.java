package com.veni.webhooks.portal;

import com.veni.webhooks.core.AttemptError;
import com.veni.webhooks.core.Exchange;
import com.veni.webhooks.core.Refusal;
import com.veni.webhooks.core.registry.EventType;
import com.veni.webhooks.service.History;
import java.text.NumberFormat;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.regex.Pattern;

/** Texts, numbers and times as one viewer reads them. */
public final class Words {
    private static final DateTimeFormatter CLOCK = DateTimeFormatter.ofPattern("HH:mm", Locale.ROOT);
    private static final Pattern ISO_DATE = Pattern.compile("\\d{4}-(0[1-9]|1[0-2])-[0-3]\\d");

    public final Language language;
    public final ZoneId zone;
    public final long now;

    private final NumberFormat numbers;
    private final DateTimeFormatter thisYear;
    private final DateTimeFormatter otherYear;

    Words(Language language, ZoneId zone, long now) {
        this.language = language;
        this.zone = zone;
        this.now = now;
        numbers = NumberFormat.getInstance(language.locale());
        numbers.setMaximumFractionDigits(1);
        thisYear = DateTimeFormatter.ofPattern("d MMM HH:mm:ss", language.locale());
        otherYear = DateTimeFormatter.ofPattern("d MMM yyyy HH:mm", language.locale());
    }

    /** @param english a literal with {@code %s} for each value, by which a test finds it */
    public String t(String english, Object... values) {
        return String.format(Locale.ROOT, language.translate(english), values);
    }

    /** A text with a count in it. */
    public String n(long count, String one, String many) {
        return String.format(Locale.ROOT, language.translate(count == 1 ? one : many), number(count));
    }

    public String number(long value) {
        return numbers.format(value);
    }

    /** A figure of {@link History.Unsent}. */
    public String capped(int count) {
        return count < History.Unsent.MOST ? number(count) : number(History.Unsent.MOST - 1) + "+";
    }

    public String time(long millis) {
        ZonedDateTime time = zoned(millis);
        return (time.getYear() == zoned(now).getYear() ? thisYear : otherYear).format(time);
    }

    String clock(long millis) {
        return CLOCK.format(zoned(millis));
    }

    ZonedDateTime zoned(long millis) {
        return Instant.ofEpochMilli(millis).atZone(zone);
    }

    public String duration(long millis) {
        if (millis < 1000) {
            return number(millis) + " ms";
        }
        if (millis < 60_000) {
            return t("%s s", numbers.format(millis / 1e3));
        }
        return millis < 3_600_000
                ? t("%s min", numbers.format(millis / 6e4))
                : t("%s h", numbers.format(millis / 36e5));
    }

    public String refusal(Refusal refusal) {
        return refusal.detailIn(language.translate(refusal.template()));
    }

    /** Why an attempt failed and how to mend it; empty for a success. */
    public String explain(Exchange exchange) {
        AttemptError error = exchange.error();
        if (error == null) {
            return "";
        }
        String detail = exchange.detail();
        boolean dated = error == AttemptError.CERTIFICATE_EXPIRED || error == AttemptError.CERTIFICATE_NOT_YET_VALID;
        if (dated && detail != null && ISO_DATE.matcher(detail).matches()) {
            detail = DateTimeFormatter.ofPattern("d MMMM yyyy", language.locale())
                    .format(LocalDate.parse(detail));
        }
        return AttemptError.fill(language.translate(error.template()), detail);
    }

    /** The starter catalog has translations; the operator's own words stay as they are. */
    public String describe(EventType type) {
        return language.translate(type.description());
    }
}
