package com.veni.webhooks.core.registry;

import com.veni.webhooks.core.Credentials;
import com.veni.webhooks.core.Vault;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** @param disabled null while it is enabled */
public record Subscription(
        long seq,
        UUID id,
        long owner,
        long createdAt,
        SubscriptionSettings settings,
        Sealed sealed,
        @Nullable Disabled disabled,
        boolean deleted) {

    /** The encrypted signing secrets and receiver credentials. */
    @SuppressWarnings("ArrayRecordComponent") // never compared or changed
    public record Sealed(byte[] secrets, byte @Nullable [] credentials) {
        public static final Sealed NOTHING = new Sealed(new byte[0], null);
    }

    /** @param failingSince when the run of failures began, or {@code at} if there was none */
    public record Disabled(Reason reason, long at, long failingSince) {}

    public enum Reason {
        CONSECUTIVE_FAILURES,
        OPERATOR,
        OWNER
    }

    public boolean active() {
        return disabled == null && !deleted;
    }

    public boolean disabledFor(Reason reason) {
        return disabled != null && disabled.reason() == reason;
    }

    public Secrets secrets(Vault vault) {
        return vault.open(id.toString(), sealed.secrets(), Secrets.class);
    }

    public Credentials credentials(Vault vault) {
        byte[] credentials = sealed.credentials();
        return credentials == null ? Credentials.NONE : vault.open(id.toString(), credentials, Credentials.class);
    }

    public Subscription with(SubscriptionSettings changed) {
        return new Subscription(seq, id, owner, createdAt, changed, sealed, disabled, deleted);
    }

    public Subscription with(Secrets secrets, Vault vault) {
        return with(new Sealed(vault.seal(id.toString(), secrets), sealed.credentials()));
    }

    public Subscription with(Credentials credentials, Vault vault) {
        boolean none = credentials.equals(Credentials.NONE);
        return with(new Sealed(sealed.secrets(), none ? null : vault.seal(id.toString(), credentials)));
    }

    private Subscription with(Sealed changed) {
        return new Subscription(seq, id, owner, createdAt, settings, changed, disabled, deleted);
    }

    public Subscription withDisabled(@Nullable Disabled changed) {
        return new Subscription(seq, id, owner, createdAt, settings, sealed, changed, deleted);
    }

    /** The row stays for the history's sake; its secrets go. */
    public Subscription asDeleted() {
        return new Subscription(seq, id, owner, createdAt, settings, Sealed.NOTHING, disabled, true);
    }
}
