package com.veni.webhooks.service;

import com.veni.webhooks.core.registry.Health;
import com.veni.webhooks.core.registry.Owner;
import com.veni.webhooks.core.registry.Subscription;

/** A subscription with its owner and its health, as it is shown. */
public record SubscriptionState(Subscription subscription, Owner owner, Health health) {
    public SubscriptionRef ref() {
        return new SubscriptionRef(owner.ref(), subscription.id().toString());
    }
}
