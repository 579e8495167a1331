package com.veni.webhooks.core.delivery;

import com.veni.webhooks.core.Header;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

/** The headers that the service puts on every request, under the operator's brand. */
public final class RequestHeaders {
    private static final Header CONTENT_TYPE = new Header("Content-Type", "application/json");

    private final String prefix;
    private final Header userAgent;
    private final String event;
    private final String delivery;
    private final String timestamp;
    private final String signature;
    private final String subscription;

    public RequestHeaders(String brand) {
        prefix = "X-" + brand + "-";
        userAgent = new Header("User-Agent", brand + "-Webhooks/2.0");
        event = prefix + "Event";
        delivery = prefix + "Delivery";
        timestamp = prefix + "Timestamp";
        signature = prefix + "Signature";
        subscription = prefix + "Subscription";
    }

    /** A list that the caller may add to. */
    public List<Header> of(String eventName, UUID deliveryId, UUID subscriptionId, long seconds, String signatures) {
        List<Header> headers = new ArrayList<>();
        headers.add(CONTENT_TYPE);
        headers.add(userAgent);
        headers.add(new Header(event, eventName));
        headers.add(new Header(delivery, deliveryId.toString()));
        headers.add(new Header(timestamp, Long.toString(seconds)));
        headers.add(new Header(signature, signatures));
        headers.add(new Header(subscription, subscriptionId.toString()));
        return headers;
    }

    public static List<Header> standard(UUID deliveryId, long seconds, String signatures) {
        return List.of(
                new Header("webhook-id", deliveryId.toString()),
                new Header("webhook-timestamp", Long.toString(seconds)),
                new Header("webhook-signature", signatures));
    }

    /** Whether a subscription's own header of this name would replace one of the service's. */
    public boolean reserves(String name) {
        return name.regionMatches(true, 0, prefix, 0, prefix.length())
                || Stream.of("content-type", "user-agent", "webhook-id", "webhook-timestamp", "webhook-signature")
                        .anyMatch(name::equalsIgnoreCase);
    }
}
