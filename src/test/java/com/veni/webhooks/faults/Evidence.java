package com.veni.webhooks.faults;

import java.util.List;
import java.util.UUID;

/** Three accounts of one round, each taken without the others: the publishers', the receivers' and the service's. */
record Evidence(List<Accepted> accepted, List<Arrival> arrivals, List<Entry> history, List<Endpoint> disabled) {
    /** @param deliveries the ids in the answer; empty if the way in gives none */
    record Accepted(Event event, List<UUID> deliveries, long atNanos) {}

    /**
     * @param taken whether the answer was a 2xx
     * @param sound whether the body, the signature and the timestamp were right
     */
    record Arrival(
            int event, Endpoint endpoint, UUID id, boolean taken, boolean sound, long atNanos, long answeredNanos) {}

    /** @param state the status, or the reason if that is {@code exhausted} */
    record Entry(int event, Endpoint endpoint, UUID id, String state, int attempts) {}
}
