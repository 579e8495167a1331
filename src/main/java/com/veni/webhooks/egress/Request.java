package com.veni.webhooks.egress;

import static io.netty.buffer.ByteBufUtil.writeAscii;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.veni.webhooks.core.Header;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import java.util.Base64;
import java.util.List;

/** An HTTP/1.1 POST. */
@SuppressWarnings("ArrayRecordComponent") // never compared
record Request(Route route, String target, List<Header> headers, byte[] body, Kind kind) {
    enum Kind {
        /** The status is the answer, and the body is read only as far as it comes quickly. */
        DELIVERY,
        /** A delivery that has a connection to itself, since only a new one cannot be stale. */
        SOLE_DELIVERY,
        /** The body is the answer. */
        QUESTION
    }

    /** For questions. Some firewalls refuse a request that has no user agent. */
    static final String OWN_USER_AGENT = "Webhooks/2.0";

    private static final int USUAL_HEAD_BYTES = 512;

    static String basicAuthorization(String user, String password) {
        return "Basic " + Base64.getEncoder().encodeToString((user + ":" + password).getBytes(UTF_8));
    }

    /** Head and body in one buffer, so that they cost one system call and one TLS record. */
    ByteBuf encode(ByteBufAllocator allocator) {
        ByteBuf out = allocator.ioBuffer(USUAL_HEAD_BYTES + target.length() + body.length);
        writeAscii(out, "POST ");
        writeAscii(out, target);
        writeAscii(out, " HTTP/1.1\r\nHost: ");
        writeAscii(out, route.authority());
        for (Header header : headers) {
            writeAscii(out, "\r\n");
            writeAscii(out, header.name());
            writeAscii(out, ": ");
            writeAscii(out, header.value());
        }
        if (kind == Kind.SOLE_DELIVERY) {
            writeAscii(out, "\r\nConnection: close");
        }
        writeAscii(out, "\r\nContent-Length: ");
        writeAscii(out, Integer.toString(body.length));
        writeAscii(out, "\r\n\r\n");
        return out.writeBytes(body);
    }

    @Override
    public String toString() {
        return "Request[hidden]";
    }
}
