package com.veni.webhooks.service;

import com.veni.webhooks.core.Texts;
import com.veni.webhooks.core.registry.Actor;
import com.veni.webhooks.core.source.Bookmark;
import com.veni.webhooks.core.source.SourceKind;
import com.veni.webhooks.core.source.SourceStatus;
import com.veni.webhooks.store.SourceStore;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What the outbox and Kafka readers hand their messages to, and where they say how they are doing. */
public final class Sources {
    private static final Logger LOG = LoggerFactory.getLogger(Sources.class);

    private final SourceStore store;
    private final Publisher publisher;
    private final Clock clock;
    private final Map<SourceKind, Monitor> monitors = new ConcurrentSkipListMap<>();

    Sources(SourceStore store, Publisher publisher, Clock clock) {
        this.store = store;
        this.publisher = publisher;
        this.clock = clock;
    }

    /** The sources that are on at this node. From memory; never blocks. */
    public List<SourceStatus> statuses() {
        return monitors.values().stream().map(Monitor::status).toList();
    }

    public List<SourceStatus> statuses(Actor actor) {
        Access.requireOperator(actor);
        return statuses();
    }

    public Bookmark bookmark(String name) {
        return store.bookmark(name);
    }

    public Feed newFeed() {
        return new Feed(publisher, clock);
    }

    /** Lists the source as on. It counts as down until it says otherwise. */
    public Monitor monitor(SourceKind source) {
        return monitors.computeIfAbsent(source, Monitor::new);
    }

    /** One source's status. Only changes are logged. */
    public final class Monitor {
        private final SourceKind source;
        private boolean up;
        private long since = clock.millis();
        private @Nullable String lastError;
        private long waiting;
        private @Nullable Long oldestAt;

        private Monitor(SourceKind source) {
            this.source = source;
        }

        public synchronized void up() {
            if (!up) {
                LOG.info("The {} source is up", Texts.of(source));
                up = true;
                since = clock.millis();
            }
        }

        /** @param error must hold no secret */
        public synchronized void down(String error) {
            if (up || !error.equals(lastError)) {
                LOG.warn("The {} source is down: {}", Texts.of(source), error);
            }
            since = up ? clock.millis() : since;
            up = false;
            lastError = error;
        }

        public synchronized void lag(long waiting, @Nullable Long oldestAt) {
            this.waiting = waiting;
            this.oldestAt = oldestAt;
        }

        private synchronized SourceStatus status() {
            return new SourceStatus(source, up, since, lastError, waiting, oldestAt);
        }
    }
}
