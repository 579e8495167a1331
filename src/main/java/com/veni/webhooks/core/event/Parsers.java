package com.veni.webhooks.core.event;

import com.veni.webhooks.core.Json;
import java.util.concurrent.atomic.AtomicLong;
import tools.jackson.core.JsonParser;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;

/**
 * Parsers that know their offset in bytes. Jackson has those only with a factory that keeps thousands of the field
 * names it has seen, however long they are, so the factory is replaced every so often.
 */
final class Parsers {
    private static final int BYTES_PER_FACTORY = 2 << 20;

    private final AtomicLong read = new AtomicLong();
    private volatile JsonFactory factory;

    Parsers(int depth) {
        factory = Json.factory(depth).build();
    }

    JsonParser of(byte[] text) {
        JsonFactory current = factory;
        if (read.addAndGet(text.length) > BYTES_PER_FACTORY) {
            read.set(0);
            factory = current.copy();
        }
        return current.createParser(ObjectReadContext.empty(), text);
    }
}
