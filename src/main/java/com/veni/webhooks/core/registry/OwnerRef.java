package com.veni.webhooks.core.registry;

import org.jspecify.annotations.Nullable;

/** An owner as publishers and paths name it. */
public record OwnerRef(OwnerKind kind, String id) {
    public static final OwnerRef PLATFORM = new OwnerRef(OwnerKind.PLATFORM, "platform");
    /** The id by which an owner's key names its own owner. */
    public static final String ME = "me";

    /** The platform has no id of its own. */
    public @Nullable String publicId() {
        return kind == OwnerKind.PLATFORM ? null : id;
    }
}
