package com.veni.webhooks.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.veni.webhooks.cli.client.ApiClient;
import com.veni.webhooks.cli.receiver.Captured;
import com.veni.webhooks.cli.receiver.LocalReceiver;
import com.veni.webhooks.cli.receiver.Verdict;
import com.veni.webhooks.cli.terminal.Failure;
import com.veni.webhooks.cli.terminal.Printable;
import java.io.PrintWriter;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** What the demo does to a running service, all of it through the API and a real receiver. */
final class DemoTour implements LocalReceiver.Handler {
    static final String RESTAURANT = "restaurants/42";
    static final String TROUBLED = "restaurants/43";
    static final String PARTNER = "partners/7";

    private static final Duration PATIENCE = Duration.ofSeconds(60);

    private final ApiClient api;
    private final PrintWriter out;
    private final Map<String, String> secretsBySubscription = new ConcurrentHashMap<>();
    private final AtomicInteger toFail = new AtomicInteger();

    DemoTour(ApiClient api, PrintWriter out) {
        this.api = api;
        this.out = out;
    }

    void run(String receiverUrl) throws InterruptedException {
        String pos = subscribe(RESTAURANT, "Köşe Lokantası", receiverUrl + "pos", "order.*");
        String courier = subscribe(PARTNER, "Hızlı Kurye", receiverUrl + "courier", "delivery.*");

        out.println("\n1. An order goes to its restaurant.");
        deliver(pos, """
                {"event":"order.created","restaurant_id":42,"external_ref":"A-1042",
                 "data":{"items":["Çiğ köfte","Ayran"],"total":240.50}}""");

        out.println("\n2. A partner gets its delivery events in a flat body.");
        deliver(courier, """
                {"event":"delivery.assigned","partner_id":7,"external_ref":"A-1042","data":{"courier_id":"c-17"}}""");

        out.println(
                "\n3. The restaurant's receiver fails once. The retry has the same id and body, and a new signature.");
        toFail.set(1);
        JsonNode retried = deliver(pos, """
                {"event":"order.ready","restaurant_id":42,"external_ref":"A-1042","data":{"shelf":3}}""");
        out.println(retried.path("attempts")
                .valueStream()
                .map(attempt -> attempt.path("status_code").toString())
                .collect(Collectors.joining(", then ", "   The history shows ", ": delivered.")));

        out.println("\n4. Another receiver fails twice. Here that disables it, and its order becomes a dead letter.");
        String branch = subscribe(TROUBLED, "Sahil Pide", receiverUrl + "pide", "order.*");
        api.call("PATCH", branch, Map.of("disable_after", 2));
        toFail.set(2);
        await(branch, """
                {"event":"order.created","restaurant_id":43,"external_ref":"A-1043",
                "data":{"items":["Mercimek çorbası"],"total":95.00}}""", "exhausted");
        out.println("   Find out why in its portal, and mend it with one button.");
    }

    String portalLink(String owner) {
        return api.call("POST", owner + "/portal-links", Map.of()).path("url").asString();
    }

    @Override
    public synchronized int take(Captured request) {
        String secret = secretsBySubscription.getOrDefault(request.header("subscription"), "");
        Verdict verdict = Verdict.of(request, List.of(secret), Instant.now(), Verdict.TOLERANCE);
        int status = !verdict.valid() ? 401 : toFail.getAndUpdate(left -> Math.max(0, left - 1)) > 0 ? 503 : 200;
        String check = verdict.valid() ? "signature verified" : verdict.reason();
        out.println(Printable.line("   <- " + request.header("event") + ": " + check + ", answered " + status));
        out.println(Printable.line("      " + request.header("signature")));
        out.println(Printable.line("      " + request.text()));
        return status;
    }

    /** Returns the subscription's path. */
    private String subscribe(String owner, String name, String url, String events) {
        api.call("PUT", owner, Map.of("name", name));
        JsonNode made = api.call("POST", owner + "/webhooks", Map.of("url", url, "events", List.of(events)));
        secretsBySubscription.put(
                made.path("id").asString(), made.path("secret").asString());
        out.println("Subscribed " + owner + " (" + name + ") to " + events + " at " + url);
        return owner + "/webhooks/" + made.path("id").asString();
    }

    private JsonNode deliver(String subscription, String event) throws InterruptedException {
        return await(subscription, event, "delivered");
    }

    /** Publishes, and waits until the history has the delivery with this status. */
    private JsonNode await(String subscription, String event, String status) throws InterruptedException {
        String id = api.send("POST", "events", event.getBytes(UTF_8))
                .at("/deliveries/0/id")
                .asString();
        Instant deadline = Instant.now().plus(PATIENCE);
        while (true) {
            JsonNode delivery = api.call("GET", subscription + "/deliveries/" + id);
            if (delivery.path("status").asString().equals(status)) {
                return delivery;
            }
            if (Instant.now().isAfter(deadline)) {
                throw new Failure(
                        Failure.REFUSED, "The delivery did not end as " + status + ": " + delivery.path("attempts"));
            }
            Thread.sleep(100);
        }
    }
}
