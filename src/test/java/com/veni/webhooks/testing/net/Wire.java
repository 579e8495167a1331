package com.veni.webhooks.testing.net;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.Socket;
import javax.net.ssl.SSLSession;
import javax.net.ssl.SSLSocket;

/** The server's end of one connection, for answering well or badly. */
public final class Wire {
    private final Socket socket;

    Wire(Socket socket) {
        this.socket = socket;
    }

    public void reply(int status) throws IOException {
        reply(status, "");
    }

    /** Each header is a whole line, such as {@code Location: /there}. */
    public void reply(int status, String body, String... headers) throws IOException {
        reply(status, body.getBytes(UTF_8), headers);
    }

    public void reply(int status, byte[] body, String... headers) throws IOException {
        StringBuilder head = new StringBuilder("HTTP/1.1 " + status + " Status\r\n");
        for (String header : headers) {
            head.append(header).append("\r\n");
        }
        head.append(status == 204 ? "" : "Content-Length: " + body.length + "\r\n")
                .append("\r\n");
        ByteArrayOutputStream whole = new ByteArrayOutputStream();
        whole.writeBytes(head.toString().getBytes(ISO_8859_1));
        whole.writeBytes(body);
        write(whole.toByteArray());
    }

    public void write(String raw) throws IOException {
        write(raw.getBytes(ISO_8859_1));
    }

    public void write(byte[] raw) throws IOException {
        out().write(raw);
    }

    /** Sends the text again and again, until the client hangs up. */
    public void drip(String raw, long everyMillis) throws IOException, InterruptedException {
        while (!socket.isClosed()) {
            write(raw);
            Thread.sleep(everyMillis);
        }
    }

    /** Says nothing until the client hangs up. */
    public void hang() throws IOException {
        socket.getInputStream().transferTo(OutputStream.nullOutputStream());
    }

    public void close() throws IOException {
        socket.close();
    }

    /** Closes with a TCP reset. */
    public void reset() throws IOException {
        socket.setSoLinger(true, 0);
        socket.close();
    }

    public SSLSession tls() {
        return ((SSLSocket) socket).getSession();
    }

    OutputStream out() throws IOException {
        return socket.getOutputStream();
    }

    Socket socket() {
        return socket;
    }
}
