package com.veni.webhooks.core.registry;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** An entry of the catalog. {@code schema} and {@code example} are JSON text. */
public record EventType(
        long seq,
        String name,
        String description,
        List<OwnerKind> audience,
        @Nullable String schema,
        @Nullable String example,
        boolean deleted) {}
