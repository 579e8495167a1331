package com.veni.webhooks.testing;

import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import org.awaitility.core.ThrowingRunnable;

/** Waiting for things that happen in the background. */
public final class Eventually {
    /** Only a failing test waits this long, so it can be generous to a loaded machine. */
    public static final Duration PATIENCE = Duration.ofSeconds(45);

    private Eventually() {}

    public static void eventually(ThrowingRunnable assertion) {
        patiently().untilAsserted(assertion);
    }

    /** The first value that passes the test. */
    public static <T> T eventually(Callable<T> value, Predicate<? super T> test) {
        return patiently().until(value, test);
    }

    /** For "nothing happens": the assertion must hold over several turns of the service's loops. */
    public static void steadily(Runnable assertion) {
        assertion.run();
        pause(Duration.ofMillis(300));
        assertion.run();
    }

    public static void pause(Duration time) {
        try {
            Thread.sleep(time.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }

    private static ConditionFactory patiently() {
        return Awaitility.await()
                .pollInSameThread()
                .dontCatchUncaughtExceptions()
                .pollDelay(Duration.ZERO)
                .pollInterval((count, previous) -> Duration.ofMillis(Math.min(10L * count, 200)))
                .atMost(PATIENCE);
    }
}
