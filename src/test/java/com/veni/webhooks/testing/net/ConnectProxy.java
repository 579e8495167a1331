package com.veni.webhooks.testing.net;

import io.netty.util.NetUtil;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.List;

/** An HTTP proxy on loopback. It tunnels to loopback IP addresses only, and refuses any other target with 403. */
public final class ConnectProxy implements AutoCloseable {
    private final RawReceiver server = RawReceiver.http().on(ConnectProxy::tunnel);

    public String url() {
        return server.url("127.0.0.1", "");
    }

    public int port() {
        return server.port();
    }

    /** Answers every later CONNECT in this way instead. */
    public ConnectProxy on(RawReceiver.Behaviour behaviour) {
        server.on(behaviour);
        return this;
    }

    /** Each CONNECT so far. Its target is the address that was asked for. */
    public List<Received> requests() {
        return server.requests();
    }

    @Override
    public void close() {
        server.close();
    }

    public static void tunnel(Received request, Wire wire) throws IOException {
        int colon = request.target().lastIndexOf(':');
        InetAddress ip =
                NetUtil.createInetAddressFromIpAddressString(request.target().substring(0, Math.max(0, colon)));
        if (!request.method().equals("CONNECT") || ip == null || !ip.isLoopbackAddress()) {
            wire.reply(403);
            return;
        }
        try (Socket target = new Socket(ip, Integer.parseInt(request.target().substring(colon + 1)))) {
            target.setTcpNoDelay(true);
            wire.write("HTTP/1.1 200 Connection established\r\n\r\n");
            Threads.start(() -> {
                try (Socket client = wire.socket()) {
                    target.getInputStream().transferTo(client.getOutputStream());
                }
            });
            wire.socket().getInputStream().transferTo(target.getOutputStream());
        } catch (ConnectException dead) {
            wire.reply(502);
        }
    }
}
