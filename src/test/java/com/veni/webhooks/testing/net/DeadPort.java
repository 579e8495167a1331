package com.veni.webhooks.testing.net;

import io.netty.util.NetUtil;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.Socket;

/** A loopback port that refuses connections. It is held, so that no other server can turn up on it. */
public final class DeadPort implements AutoCloseable {
    private final Socket held = new Socket();

    public DeadPort() {
        this("127.0.0.1", 0);
    }

    public DeadPort(String loopbackIp, int port) {
        try {
            held.bind(new InetSocketAddress(NetUtil.createInetAddressFromIpAddressString(loopbackIp), port));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public int port() {
        return held.getLocalPort();
    }

    @Override
    public void close() throws IOException {
        held.close();
    }
}
