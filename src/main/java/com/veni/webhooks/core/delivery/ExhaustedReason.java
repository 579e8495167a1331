package com.veni.webhooks.core.delivery;

public enum ExhaustedReason {
    ATTEMPTS_USED,
    SUBSCRIPTION_DISABLED,
    SUBSCRIPTION_DELETED,
    NOT_AUTHORIZED,
    OUTCOME_UNKNOWN
}
