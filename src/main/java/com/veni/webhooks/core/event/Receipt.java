package com.veni.webhooks.core.event;

import java.util.List;
import java.util.UUID;

/** The answer to a publisher. */
public record Receipt(UUID id, List<Entry> deliveries) {
    public record Entry(UUID id, UUID subscriptionId) {}
}
