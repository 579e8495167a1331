package com.veni.webhooks.testing.net;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.netty.util.NetUtil;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.SocketException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/** A DNS server on loopback. It knows the names that it is told, answers NXDOMAIN for the rest, and asks nobody. */
public final class DnsServer implements AutoCloseable {
    public enum Mode {
        NORMAL,
        SILENT,
        SERVFAIL,
        /** Answers A questions and drops those for AAAA. */
        IGNORE_IPV6
    }

    private static final short A = 1;
    private static final short CNAME = 5;
    private static final short AAAA = 28;

    private record Entry(int ttl, List<String> addresses, String aliasOf) {}

    private final DatagramSocket socket;
    private final Map<String, Entry> names = new ConcurrentHashMap<>();
    private final List<String> asked = new CopyOnWriteArrayList<>();
    private volatile Mode mode = Mode.NORMAL;

    public DnsServer() {
        try {
            socket = new DatagramSocket(0, NetUtil.LOCALHOST4);
        } catch (SocketException e) {
            throw new UncheckedIOException(e);
        }
        Threads.start(this::serve);
    }

    /** As the setting takes it: {@code ip:port}. */
    public String address() {
        return "127.0.0.1:" + socket.getLocalPort();
    }

    public DnsServer answer(String name, int ttlSeconds, String... addresses) {
        names.put(name, new Entry(ttlSeconds, List.of(addresses), null));
        return this;
    }

    public DnsServer alias(String name, int ttlSeconds, String target) {
        names.put(name, new Entry(ttlSeconds, List.of(), target));
        return this;
    }

    public DnsServer mode(Mode mode) {
        this.mode = mode;
        return this;
    }

    /** The name in each A question so far. */
    public List<String> asked() {
        return List.copyOf(asked);
    }

    @Override
    public void close() {
        socket.close();
    }

    private void serve() throws IOException {
        while (!socket.isClosed()) {
            DatagramPacket packet = new DatagramPacket(new byte[1500], 1500);
            socket.receive(packet);
            ByteBuffer query = ByteBuffer.wrap(packet.getData()).position(12);
            String name = readName(query);
            short type = query.getShort();
            if (type == A) {
                asked.add(name);
            }
            if (mode != Mode.SILENT && !(mode == Mode.IGNORE_IPV6 && type == AAAA)) {
                ByteBuffer reply = ByteBuffer.allocate(4096).put(packet.getData(), 0, query.position() + 2);
                int code = mode == Mode.SERVFAIL ? 2 : names.containsKey(name) ? 0 : 3;
                int answers = code == 0 ? writeAnswers(reply, name, type) : 0;
                reply.putShort(2, (short) (0x8180 | code))
                        .putShort(6, (short) answers)
                        .putInt(8, 0);
                socket.send(new DatagramPacket(reply.array(), reply.position(), packet.getSocketAddress()));
            }
        }
    }

    private int writeAnswers(ByteBuffer reply, String name, short type) {
        Entry entry = names.get(name);
        if (entry.aliasOf() != null) {
            writeRecord(reply, name, CNAME, entry.ttl(), encodeName(entry.aliasOf()));
            return 1 + writeAnswers(reply, entry.aliasOf(), type);
        }
        List<String> matching = entry.addresses().stream()
                .filter(address -> type == (address.contains(":") ? AAAA : A))
                .toList();
        matching.forEach(address ->
                writeRecord(reply, name, type, entry.ttl(), NetUtil.createByteArrayFromIpAddressString(address)));
        return matching.size();
    }

    private static void writeRecord(ByteBuffer reply, String name, short type, int ttl, byte[] data) {
        reply.put(encodeName(name))
                .putShort(type)
                .putShort((short) 1)
                .putInt(ttl)
                .putShort((short) data.length)
                .put(data);
    }

    private static String readName(ByteBuffer query) {
        List<String> labels = new ArrayList<>();
        for (int length = query.get(); length > 0; length = query.get()) {
            byte[] label = new byte[length];
            query.get(label);
            labels.add(new String(label, US_ASCII));
        }
        return String.join(".", labels).toLowerCase(Locale.ROOT);
    }

    private static byte[] encodeName(String name) {
        StringBuilder wire = new StringBuilder();
        for (String label : name.split("\\.", -1)) {
            wire.append((char) label.length()).append(label);
        }
        return wire.append('\0').toString().getBytes(US_ASCII);
    }
}
