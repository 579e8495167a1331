package com.veni.webhooks.core.delivery;

public enum Status {
    PENDING,
    DELIVERING,
    DELIVERED,
    /** Will be tried again. */
    FAILED,
    EXHAUSTED
}
