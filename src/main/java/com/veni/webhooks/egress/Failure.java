package com.veni.webhooks.egress;

import com.veni.webhooks.core.AttemptError;
import com.veni.webhooks.core.Exchange;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Why a request got no answer. It has no message, because the detail may name the receiver. */
final class Failure extends RuntimeException {
    private static final int MAX_DETAIL = 500;

    final AttemptError error;
    final @Nullable String detail;
    final boolean mayHaveLeft;

    Failure(AttemptError error, @Nullable String detail) {
        this(error, detail, false);
    }

    private Failure(AttemptError error, @Nullable String detail, boolean mayHaveLeft) {
        super(null, null, false, false);
        this.error = error;
        this.detail = detail == null ? null : oneLine(detail);
        this.mayHaveLeft = mayHaveLeft;
    }

    /** Whatever has not been given a name by now is a bug of ours. */
    static Failure of(Throwable cause) {
        if (cause instanceof Failure failure) {
            return failure;
        }
        // The message could quote a URL or a header, so only the type and the place are logged.
        Throwable place = new Throwable(cause.getClass().getName());
        place.setStackTrace(cause.getStackTrace());
        LoggerFactory.getLogger(Egress.class).error("An outgoing request failed unexpectedly", place);
        return new Failure(AttemptError.INTERNAL_ERROR, cause.getClass().getSimpleName());
    }

    /** Makes text that a receiver chose safe to store and show. */
    static String oneLine(String text) {
        return text.substring(0, Math.min(text.length(), MAX_DETAIL)).replaceAll("[\\p{Cc}\\p{Cs}]", " ");
    }

    Failure afterSending() {
        return new Failure(error, detail, true);
    }

    Exchange toExchange() {
        return new Exchange(null, error, detail, null, mayHaveLeft);
    }
}
