package com.veni.webhooks.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import java.util.HexFormat;
import java.util.List;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** One request as a {@link Receiver} got it. The body was strict UTF-8, so equal text means equal bytes. */
public record Received(String method, String target, Headers headers, String body) {
    public String header(String name) {
        return headers.getFirst(name);
    }

    public String deliveryId() {
        return header("X-Veni-Delivery");
    }

    public String event() {
        return header("X-Veni-Event");
    }

    /** A field of the JSON body, such as {@code data/total}. */
    public String text(String path) {
        return Json.text(Json.parse(body), path);
    }

    public List<String> signatures() {
        return List.of(header("X-Veni-Signature").split(" ", -1));
    }

    /** Verifies as a receiver would, with none of the service's code. */
    public boolean signedWith(String secret) {
        return Unchecked.get(() -> {
            Mac mac = Mac.getInstance("HmacSHA256");
            mac.init(new SecretKeySpec(secret.getBytes(UTF_8), "HmacSHA256"));
            byte[] digest = mac.doFinal((header("X-Veni-Timestamp") + "." + body).getBytes(UTF_8));
            return signatures().contains("v1," + HexFormat.of().formatHex(digest));
        });
    }

    @Override
    public String toString() {
        return method + " " + target + " " + body.substring(0, Math.min(body.length(), 300));
    }
}
