package com.veni.webhooks.core.registry;

public enum RetryProfile {
    FAST,
    STANDARD,
    NONE;

    public static RetryProfile defaultFor(OwnerKind kind) {
        return kind == OwnerKind.RESTAURANT ? FAST : STANDARD;
    }
}
