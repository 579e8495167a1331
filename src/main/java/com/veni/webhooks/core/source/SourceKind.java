package com.veni.webhooks.core.source;

public enum SourceKind {
    OUTBOX,
    KAFKA
}
