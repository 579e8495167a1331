package com.veni.webhooks.store;

import com.veni.webhooks.core.Futures;
import com.veni.webhooks.core.Ids;
import com.veni.webhooks.core.Limits;
import com.veni.webhooks.store.sql.Writer;

/** Whether events can be stored. A full disk still takes some small commits, so those prove nothing after a failure. */
final class Readiness {
    private final Writer writer;
    private volatile long outagesOver;

    Readiness(Writer writer) {
        this.writer = writer;
    }

    void check() {
        long outages = writer.outages();
        if (outages == outagesOver) {
            Futures.await(writer.alone(tx -> true));
            return;
        }
        // Random, since PostgreSQL would compress anything else.
        pad(Ids.randomBytes(Limits.EVENT_BYTES));
        pad(new byte[0]);
        outagesOver = outages;
    }

    private void pad(byte[] padding) {
        Futures.await(writer.alone(
                tx -> tx.handle().execute("update chores set padding = ? where name = 'probe'", (Object) padding)));
    }
}
