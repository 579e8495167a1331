package com.veni.webhooks.testing.net;

import io.netty.util.NetUtil;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLServerSocket;

/** An HTTP server on a bare loopback socket, so that it can misbehave in any way. It answers 204 until told otherwise. */
public final class RawReceiver implements AutoCloseable {
    /** Runs on the connection's own thread. If it leaves the connection open, the next request is read. */
    public interface Behaviour {
        void answer(Received request, Wire wire) throws IOException, InterruptedException;
    }

    private final ServerSocket server;
    private final Queue<Received> requests = new ConcurrentLinkedQueue<>();
    private final Set<Socket> open = ConcurrentHashMap.newKeySet();
    private final AtomicInteger connections = new AtomicInteger();
    private volatile Behaviour behaviour = (request, wire) -> wire.reply(204);
    private volatile boolean readsBodies = true;

    private RawReceiver(ServerSocket server, String ip, int port) throws IOException {
        this.server = server;
        server.bind(new InetSocketAddress(NetUtil.createInetAddressFromIpAddressString(ip), port), 4096);
        Threads.start(this::accept);
    }

    public static RawReceiver http() {
        return http("127.0.0.1", 0);
    }

    public static RawReceiver http(String loopbackIp, int port) {
        try {
            return new RawReceiver(new ServerSocket(), loopbackIp, port);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static RawReceiver https(TestCertificate certificate) {
        return https(certificate.serverContext(null), false);
    }

    /** Demands a client certificate from the given authority. */
    public static RawReceiver https(TestCertificate certificate, TestCertificate clientAuthority) {
        return https(certificate.serverContext(clientAuthority), true);
    }

    private static RawReceiver https(SSLContext tls, boolean mutual) {
        try {
            SSLServerSocket server =
                    (SSLServerSocket) tls.getServerSocketFactory().createServerSocket();
            server.setNeedClientAuth(mutual);
            return new RawReceiver(server, "127.0.0.1", 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public RawReceiver on(Behaviour behaviour) {
        this.behaviour = behaviour;
        return this;
    }

    /** Answers as soon as a request's head is in, and leaves its body unread. */
    public RawReceiver ignoringBodies() {
        readsBodies = false;
        return this;
    }

    public int port() {
        return server.getLocalPort();
    }

    public String url(String host, String target) {
        return (server instanceof SSLServerSocket ? "https://" : "http://") + host + ":" + port() + target;
    }

    public List<Received> requests() {
        return List.copyOf(requests);
    }

    /** How many connections were ever accepted. */
    public int connections() {
        return connections.get();
    }

    public int openConnections() {
        return open.size();
    }

    @Override
    public void close() {
        try {
            server.close();
            for (Socket socket : open) {
                socket.close();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void accept() throws IOException {
        while (!server.isClosed()) {
            Socket socket = server.accept();
            open.add(socket);
            int number = connections.incrementAndGet();
            Threads.start(() -> serve(socket, number));
        }
    }

    private void serve(Socket socket, int connection) throws IOException, InterruptedException {
        try (socket) {
            socket.setTcpNoDelay(true);
            InputStream in = new BufferedInputStream(socket.getInputStream());
            for (int turn = 1; !socket.isClosed(); turn++) {
                Received request = read(in, connection, turn);
                requests.add(request);
                behaviour.answer(request, new Wire(socket));
            }
        } finally {
            open.remove(socket);
        }
    }

    private Received read(InputStream in, int connection, int turn) throws IOException {
        String[] start = readLine(in).split(" ", -1);
        if (start.length != 3) {
            throw new IOException("Not a request line");
        }
        List<String> headers = new ArrayList<>();
        for (String line = readLine(in); !line.isEmpty(); line = readLine(in)) {
            headers.add(line);
        }
        Received head = new Received(start[0], start[1], headers, new byte[0], connection, turn);
        String length = head.header("Content-Length");
        if (length == null || !readsBodies) {
            return head;
        }
        byte[] body = in.readNBytes(Integer.parseInt(length));
        if (body.length < Integer.parseInt(length)) {
            throw new EOFException();
        }
        return new Received(start[0], start[1], headers, body, connection, turn);
    }

    private static String readLine(InputStream in) throws IOException {
        StringBuilder line = new StringBuilder();
        for (int b = in.read(); b != '\n'; b = in.read()) {
            if (b < 0) {
                throw new EOFException();
            }
            line.append((char) b);
        }
        return line.toString().strip();
    }
}
