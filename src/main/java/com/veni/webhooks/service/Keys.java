package com.veni.webhooks.service;

import com.veni.webhooks.core.Ids;
import com.veni.webhooks.core.Page;
import com.veni.webhooks.core.Refusal;
import com.veni.webhooks.core.registry.Actor;
import com.veni.webhooks.core.registry.ApiKey;
import com.veni.webhooks.core.registry.OwnerRef;
import com.veni.webhooks.store.Store;
import java.time.Clock;

/** Owners' API keys. The platform's are publisher keys. */
public final class Keys {
    /** The only time that the key's text is known. */
    public record Issued(ApiKey key, String text) {}

    private final Store store;
    private final Owners owners;
    private final Clock clock;

    Keys(Store store, Owners owners, Clock clock) {
        this.store = store;
        this.owners = owners;
        this.clock = clock;
    }

    public Issued create(Actor actor, OwnerRef ref) {
        String text = Ids.token(Access.KEY_PREFIX);
        return store.change(actor, clock.millis(), change -> {
            ApiKey key = new ApiKey(
                    change.newSeq(),
                    Ids.at(change.now()),
                    owners.get(actor, ref).seq(),
                    Ids.hash(text),
                    false,
                    change.now());
            change.save(key);
            change.audit(key.owner(), "key.created", key.id().toString(), "");
            return new Issued(key, text);
        });
    }

    public Page<ApiKey> list(Actor actor, OwnerRef ref, Page.Request page) {
        return Pages.sorting(store.directory().keysOf(owners.get(actor, ref).seq()), ApiKey::seq, page);
    }

    public void revoke(Actor actor, OwnerRef ref, String id) {
        store.change(actor, clock.millis(), change -> {
            ApiKey key = store.directory()
                    .keysOf(owners.get(actor, ref).seq())
                    .filter(candidate -> candidate.id().toString().equalsIgnoreCase(id))
                    .findAny()
                    .orElseThrow(() ->
                            Refusal.of(Refusal.Kind.NOT_FOUND, "There is no such key. Check the id against the list."));
            change.save(key.asRevoked());
            change.audit(key.owner(), "key.revoked", key.id().toString(), "");
            return key;
        });
    }
}
