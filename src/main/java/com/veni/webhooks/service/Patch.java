package com.veni.webhooks.service;

import static java.util.Objects.requireNonNullElse;

import org.jspecify.annotations.Nullable;

/** One field of a change: left out, cleared with null, or given. */
public record Patch<T>(boolean given, @Nullable T value) {
    public static <T> Patch<T> absent() {
        return new Patch<>(false, null);
    }

    public static <T> Patch<T> of(@Nullable T value) {
        return new Patch<>(true, value);
    }

    /** For a field that may have no value. */
    public @Nullable T over(@Nullable T current) {
        return given ? value : current;
    }

    /** For a field that always has one: null puts it back to {@code initial}. */
    public T over(T current, T initial) {
        return given ? requireNonNullElse(value, initial) : current;
    }
}
