package com.veni.webhooks.service;

import com.veni.webhooks.core.registry.OwnerRef;

/** A subscription as a path names it. Look-ups always take the owner. */
public record SubscriptionRef(OwnerRef owner, String id) {}
