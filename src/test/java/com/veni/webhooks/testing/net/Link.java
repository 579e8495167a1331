package com.veni.webhooks.testing.net;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.veni.webhooks.testing.Ports;
import com.veni.webhooks.testing.Unchecked;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;

/**
 * The network between a client and a loopback server. A connection that goes silent stays so, and neither end is told:
 * not even a close gets through.
 */
public final class Link implements AutoCloseable {
    /** For {@code lostBytes}: the server gets nothing of the client's last message. */
    public static final int ALL = Integer.MAX_VALUE;

    private record Trap(String text, int lostBytes) {}

    private final ServerSocket listener =
            Unchecked.get(() -> new ServerSocket(Ports.free(), 128, InetAddress.getLoopbackAddress()));
    private final Set<Connection> connections = ConcurrentHashMap.newKeySet();
    private final AtomicReference<Trap> trap = new AtomicReference<>();
    private volatile boolean down;

    public Link(int serverPort) {
        Threads.start(() -> {
            while (true) {
                var connection = new Connection(listener.accept());
                connections.add(connection);
                Threads.start(() -> connection.run(serverPort));
            }
        });
    }

    public int port() {
        return listener.getLocalPort();
    }

    /** Silences every connection, and new ones too. The next message of each still arrives, but for its last bytes. */
    public void silence(int lostBytes) {
        down = true;
        connections.forEach(connection -> connection.silence(lostBytes));
    }

    /** Silences only the connection on which a client next sends this text. That message loses its last bytes. */
    public void silenceAt(String text, int lostBytes) {
        trap.set(new Trap(text, lostBytes));
    }

    /** Whether {@link #silenceAt} has happened. */
    public boolean struck() {
        return trap.get() == null;
    }

    /** New connections work again. */
    public void mend() {
        down = false;
    }

    @Override
    public void close() {
        Unchecked.run(listener::close);
        connections.forEach(Connection::close);
    }

    private final class Connection {
        private final Socket client;
        private final Socket server = new Socket();
        private volatile int lostBytes;
        private volatile boolean silent;

        Connection(Socket client) {
            this.client = client;
        }

        void silence(int lost) {
            if (!silent) {
                lostBytes = lost;
                silent = true;
            }
        }

        void run(int serverPort) throws IOException {
            try {
                if (down) {
                    silence(ALL);
                } else {
                    client.setTcpNoDelay(true);
                    server.setTcpNoDelay(true);
                    server.connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), serverPort));
                    Threads.start(this::carryAnswers);
                }
                carryRequests();
            } finally {
                closeUnlessSilent();
            }
        }

        private void carryRequests() throws IOException {
            byte[] buffer = new byte[64 << 10];
            int size;
            while ((size = client.getInputStream().read(buffer)) >= 0) {
                Trap set = trap.get();
                if (set != null
                        && new String(buffer, 0, size, ISO_8859_1).contains(set.text())
                        && trap.compareAndSet(set, null)) {
                    silence(set.lostBytes());
                }
                boolean last = silent;
                int carried = last ? size - lostBytes : size;
                if (carried > 0) {
                    server.getOutputStream().write(buffer, 0, carried);
                }
                if (last) {
                    return;
                }
            }
        }

        private void carryAnswers() throws IOException {
            byte[] buffer = new byte[64 << 10];
            try {
                int size;
                while ((size = server.getInputStream().read(buffer)) >= 0 && !silent) {
                    client.getOutputStream().write(buffer, 0, size);
                }
            } finally {
                closeUnlessSilent();
            }
        }

        private void closeUnlessSilent() {
            if (!silent) {
                close();
            }
        }

        void close() {
            connections.remove(this);
            Unchecked.run(client::close);
            Unchecked.run(server::close);
        }
    }
}
