package com.veni.webhooks.portal;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Suppliers;
import com.veni.webhooks.core.Json;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.type.TypeReference;

/** Texts are written in English, and that English is the key to their translation. */
public enum Language {
    ENGLISH("en", "English", ','),
    TURKISH("tr", "Türkçe", ';');

    public final String code;
    public final String ownName;

    /** What Excel splits a CSV file on where this language is spoken. */
    final char listSeparator;

    @SuppressWarnings("ImmutableEnumChecker") // read once, and never changed
    private final Supplier<Map<String, String>> texts;

    Language(String code, String ownName, char listSeparator) {
        this.code = code;
        this.ownName = ownName;
        this.listSeparator = listSeparator;
        texts = Suppliers.memoize(() -> Json.MAPPER.readValue(
                Assets.read("/portal/" + code + ".json"), new TypeReference<Map<String, String>>() {}));
    }

    static Optional<Language> of(@Nullable String code) {
        return Stream.of(values())
                .filter(language -> language.code.equals(code))
                .findAny();
    }

    static Language accepted(@Nullable String header) {
        try {
            List<String> codes =
                    Stream.of(values()).map(language -> language.code).toList();
            return of(Locale.lookupTag(Locale.LanguageRange.parse(requireNonNullElse(header, "en")), codes))
                    .orElse(ENGLISH);
        } catch (IllegalArgumentException | IndexOutOfBoundsException malformed) {
            return ENGLISH;
        }
    }

    Locale locale() {
        return Locale.forLanguageTag(code);
    }

    /** English has entries only for the refusals whose wording is meant for callers of the API. */
    Map<String, String> texts() {
        return texts.get();
    }

    String translate(String english) {
        return texts().getOrDefault(english, english);
    }
}
