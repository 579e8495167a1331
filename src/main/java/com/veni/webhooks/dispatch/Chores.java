package com.veni.webhooks.dispatch;

import com.google.common.util.concurrent.Uninterruptibles;
import com.veni.webhooks.core.Refusal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Background loops, a thread each. A round that fails is followed by the next. */
public final class Chores implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Chores.class);
    private static final Duration AFTER_FAILURE = Duration.ofMillis(250);

    public interface Round {
        void run() throws InterruptedException;
    }

    private final List<Thread> threads = new ArrayList<>();
    private final CountDownLatch closing = new CountDownLatch(1);

    public void every(Duration pause, String name, Round round) {
        Thread thread = new Thread(() -> repeat(pause, name, round), name);
        thread.setDaemon(true);
        threads.add(thread);
        thread.start();
    }

    /** For long rounds to ask between their steps. */
    public boolean running() {
        return closing.getCount() > 0;
    }

    private void repeat(Duration pause, String name, Round round) {
        while (running()) {
            Duration wait = pause;
            try {
                round.run();
            } catch (InterruptedException e) {
                return;
            } catch (RuntimeException | Error e) {
                wait = Collections.max(List.of(pause, AFTER_FAILURE));
                // An outage is logged once, where it is found.
                if (!(e instanceof Refusal) && running()) {
                    LOG.error("A round of {} failed", name, e);
                }
            }
            var unused = Uninterruptibles.awaitUninterruptibly(closing, wait);
        }
    }

    /** Waits for the rounds in progress. */
    @Override
    public void close() {
        closing.countDown();
        threads.forEach(Uninterruptibles::joinUninterruptibly);
    }
}
