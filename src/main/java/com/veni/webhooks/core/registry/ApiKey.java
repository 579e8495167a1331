package com.veni.webhooks.core.registry;

import java.util.UUID;

public record ApiKey(long seq, UUID id, long owner, String hash, boolean revoked, long createdAt) {
    public ApiKey asRevoked() {
        return new ApiKey(seq, id, owner, hash, true, createdAt);
    }
}
