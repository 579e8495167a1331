package com.veni.webhooks.core;

import org.jspecify.annotations.Nullable;

/**
 * What came of trying to send one request.
 *
 * @param error null for a 2xx
 * @param detail the particular that {@link AttemptError#explain} puts in its sentence, such as a date or a Location
 * @param excerpt the start of the response body, as text without NUL characters; null if there was none
 * @param mayHaveLeft false only when it is certain that the receiver got no byte of the request
 */
public record Exchange(
        @Nullable Integer statusCode,
        @Nullable AttemptError error,
        @Nullable String detail,
        @Nullable String excerpt,
        boolean mayHaveLeft) {

    public static Exchange unsent(AttemptError error, @Nullable String detail) {
        return new Exchange(null, error, detail, null, false);
    }

    public boolean ok() {
        return error == null;
    }

    public boolean ourFault() {
        return error != null && error.fault == AttemptError.Fault.INTERNAL;
    }
}
