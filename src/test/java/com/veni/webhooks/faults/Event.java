package com.veni.webhooks.faults;

/** One event of a round. Among those with one key, a higher number was published later. */
record Event(int number, Restaurant restaurant, String key) {
    /** The JSON of {@code POST /events}, for a way in that must make it one event without an idempotency key. */
    String json() {
        return json("");
    }

    String jsonWithIdempotencyKey() {
        return json(",\"idempotency_key\":\"event-" + number + "\"");
    }

    private String json(String more) {
        return "{\"event\":\"order.created\",\"restaurant_id\":\"" + restaurant.id() + "\",\"external_ref\":\"" + number
                + "\",\"ordering_key\":\"" + key + "\",\"data\":" + data(number) + more + "}";
    }

    static String data(int number) {
        return "{\"n\":" + number + ",\"total\":412.50,\"item\":\"Mercimek çorbası\"}";
    }
}
