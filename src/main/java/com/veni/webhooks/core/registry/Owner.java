package com.veni.webhooks.core.registry;

/** @param seq what other rows refer to, so that an owner who is re-created under the same id inherits nothing */
public record Owner(long seq, OwnerRef ref, String name, boolean suspended, boolean deleted, long createdAt) {
    public OwnerKind kind() {
        return ref.kind();
    }
}
