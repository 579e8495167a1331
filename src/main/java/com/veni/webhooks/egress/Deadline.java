package com.veni.webhooks.egress;

import com.veni.webhooks.core.AttemptError;
import java.math.BigDecimal;
import java.time.Duration;

/** The moment by which an exchange must be over, however many requests it takes. */
record Deadline(Duration allowed, long endNanos) {
    static Deadline after(Duration allowed) {
        return new Deadline(allowed, System.nanoTime() + allowed.toNanos());
    }

    long remainingNanos() {
        return Math.max(0, endNanos - System.nanoTime());
    }

    Failure missed() {
        String seconds =
                BigDecimal.valueOf(allowed.toMillis(), 3).stripTrailingZeros().toPlainString();
        return new Failure(AttemptError.TIMEOUT, seconds + " s");
    }
}
