package com.veni.webhooks.core.registry;

public enum OwnerKind {
    RESTAURANT,
    PARTNER,
    PLATFORM
}
