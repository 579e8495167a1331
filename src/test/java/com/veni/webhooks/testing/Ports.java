package com.veni.webhooks.testing;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;

/** Loopback ports for servers in other processes. */
public final class Ports {
    // Below the kernel's ephemeral range, so no client socket takes the port while its server restarts.
    private static final AtomicInteger NEXT =
            new AtomicInteger(ThreadLocalRandom.current().nextInt(12_000, 31_000));

    private Ports() {}

    public static int free() {
        IOException failure = null;
        for (int tries = 0; tries < 100; tries++) {
            try (var socket = new ServerSocket(NEXT.incrementAndGet(), 1, InetAddress.getLoopbackAddress())) {
                return socket.getLocalPort();
            } catch (IOException taken) {
                failure = taken;
            }
        }
        throw new IllegalStateException("No free loopback port", failure);
    }
}
