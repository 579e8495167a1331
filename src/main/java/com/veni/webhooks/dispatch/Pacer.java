package com.veni.webhooks.dispatch;

import java.util.ArrayDeque;
import java.util.Queue;

/**
 * Lets a large commit's requests leave a slice at a time, and reads answers in between. They then share a few warm
 * connections, where all at once each would need its own. Lives on the loop.
 */
final class Pacer {
    /** Slicing so few would only break up their publishers' next commit. */
    private static final int AT_ONCE = 128;

    private static final int LEAST_SLICE = 16;
    /** A slice grows with the line, so that busy publishers cannot starve it. */
    private static final int SLICES = 16;

    private final Loop loop;
    private final Queue<Runnable> line = new ArrayDeque<>();

    Pacer(Loop loop) {
        this.loop = loop;
    }

    /** Always queues, so that all of a commit's publishers are answered first, and can go on meanwhile. */
    void add(Runnable send) {
        line.add(send);
        if (line.size() == 1) {
            loop.execute(this::release);
        }
    }

    private void release() {
        int slice = line.size() <= AT_ONCE ? line.size() : Math.max(LEAST_SLICE, line.size() / SLICES);
        for (int i = 0; i < slice; i++) {
            loop.execute(line.remove());
        }
        if (!line.isEmpty()) {
            loop.afterReading(this::release);
        }
    }
}
