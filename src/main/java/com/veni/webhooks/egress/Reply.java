package com.veni.webhooks.egress;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.veni.webhooks.core.AttemptError;
import com.veni.webhooks.core.Exchange;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpUtil;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.MissingNode;

/** A final HTTP response, with as much of its body as was kept. */
@SuppressWarnings("ArrayRecordComponent") // never compared
record Reply(HttpResponse head, byte[] body) {
    static final int EXCERPT_BYTES = 1024;

    int status() {
        return head.status().code();
    }

    boolean ok() {
        return status() / 100 == 2;
    }

    /** A missing node if the body is not JSON. */
    JsonNode json() {
        try {
            return JsonMapper.shared().readTree(body);
        } catch (JacksonException notJson) {
            return MissingNode.getInstance();
        }
    }

    Exchange toExchange() {
        if (ok()) {
            return new Exchange(status(), null, null, excerpt(), true);
        }
        String location = status() / 100 == 3 ? head.headers().get(HttpHeaderNames.LOCATION) : null;
        if (location == null) {
            return new Exchange(status(), AttemptError.HTTP_STATUS, Integer.toString(status()), excerpt(), true);
        }
        // Header bytes are read as Latin-1, but servers that put other letters in a Location write UTF-8.
        String shown = Failure.oneLine(new String(location.getBytes(ISO_8859_1), UTF_8));
        return new Exchange(status(), AttemptError.REDIRECT, shown, excerpt(), true);
    }

    private @Nullable String excerpt() {
        if (body.length == 0) {
            return null;
        }
        boolean zipped = head.headers().contains(HttpHeaderNames.CONTENT_ENCODING, HttpHeaderValues.GZIP, true);
        return new String(zipped ? unzippedStart() : body, HttpUtil.getCharset(head, UTF_8)).replace('\0', '\uFFFD');
    }

    private byte[] unzippedStart() {
        byte[] start = new byte[EXCERPT_BYTES];
        int length = 0;
        try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(body))) {
            for (int n; length < start.length && (n = in.read(start, length, start.length - length)) > 0; ) {
                length += n;
            }
        } catch (IOException cutShort) {
            // Only the start of the body was kept, and what came out of it is the excerpt.
        }
        return length == 0 ? body : Arrays.copyOf(start, length);
    }
}
