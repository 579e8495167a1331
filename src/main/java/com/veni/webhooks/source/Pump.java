package com.veni.webhooks.source;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import com.veni.webhooks.core.Limits;
import com.veni.webhooks.core.Refusal;
import com.veni.webhooks.core.Texts;
import com.veni.webhooks.core.source.Progress;
import com.veni.webhooks.core.source.SourceKind;
import com.veni.webhooks.service.Sources;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.function.Function;

/** Runs one source on a thread of its own, through any failure. */
public final class Pump implements AutoCloseable {
    private static final Duration AFTER_REFUSAL = Duration.ofMillis(250);
    private static final Duration AFTER_FAILURE = Duration.ofSeconds(1);
    /** A source that has gone silent must not hold up the stop. Leaving it is as safe as a crash. */
    private static final Duration STOP_GRACE = Duration.ofSeconds(3);

    /** Used by the pump's thread alone. */
    interface Reader extends AutoCloseable {
        /** Takes some messages, if there are any, and says how long to pause before the next. */
        Duration runOnce() throws Exception;

        @Override
        void close();
    }

    /** A failure whose message is already the one for the operator. */
    static final class Down extends RuntimeException {
        Down(String message) {
            super(message, null, false, false);
        }
    }

    private final CountDownLatch closing = new CountDownLatch(1);
    private final Thread thread;

    Pump(SourceKind kind, Sources sources, Function<Sources.Monitor, Reader> reader) {
        Sources.Monitor monitor = sources.monitor(kind);
        thread = new Thread(() -> run(reader.apply(monitor), monitor), Texts.of(kind));
        thread.setDaemon(true);
        thread.start();
    }

    private void run(Reader reader, Sources.Monitor monitor) {
        try (reader) {
            Duration pause = Duration.ZERO;
            while (!Uninterruptibles.awaitUninterruptibly(closing, pause)) {
                try {
                    pause = reader.runOnce();
                } catch (Progress.Overtaken byAnotherNode) {
                    pause = Duration.ZERO;
                } catch (Refusal ourStoreIsBusyOrOut) {
                    // No fault of the source's. Its lag grows meanwhile.
                    pause = AFTER_REFUSAL;
                } catch (Exception | LinkageError | OutOfMemoryError failure) {
                    monitor.down(describe(failure));
                    pause = AFTER_FAILURE;
                }
            }
        }
    }

    /** Drivers wrap the cause in generalities such as "Failed to construct kafka consumer". */
    static String describe(Throwable failure) {
        Throwable cause = Throwables.getRootCause(failure);
        String outer = requireNonNullElse(failure.getMessage(), failure.toString());
        String inner = requireNonNullElse(cause.getMessage(), cause.toString());
        String both = outer.contains(inner) ? outer : outer + " (" + cause + ")";
        return Texts.shorten(both.replaceAll("\\s*\\R\\s*", " "), Limits.LONG_TEXT);
    }

    /** Lets the batch in progress finish. */
    @Override
    public void close() {
        closing.countDown();
        Uninterruptibles.joinUninterruptibly(thread, STOP_GRACE);
    }
}
