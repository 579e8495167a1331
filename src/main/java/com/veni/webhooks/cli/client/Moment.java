package com.veni.webhooks.cli.client;

import com.veni.webhooks.core.Durations;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Turns a time with its offset, or a duration that means so long ago, into the API's form. */
final class Moment implements ITypeConverter<String> {
    static final String FORMS = "A time such as 2026-03-01T18:00:00+03:00, or how long ago, such as 2h.";

    @Override
    public String convert(String text) {
        try {
            Instant instant = text.contains(":")
                    ? OffsetDateTime.parse(text).toInstant()
                    : Instant.now().minus(Durations.parse(text)).truncatedTo(ChronoUnit.SECONDS);
            return instant.toString();
        } catch (DateTimeParseException | IllegalArgumentException e) {
            throw new TypeConversionException("'" + text + "' is neither form. " + FORMS);
        }
    }
}
