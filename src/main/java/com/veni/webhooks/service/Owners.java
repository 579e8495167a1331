package com.veni.webhooks.service;

import static java.util.Objects.requireNonNullElse;

import com.veni.webhooks.core.Limits;
import com.veni.webhooks.core.Page;
import com.veni.webhooks.core.Refusal;
import com.veni.webhooks.core.Texts;
import com.veni.webhooks.core.registry.Actor;
import com.veni.webhooks.core.registry.Owner;
import com.veni.webhooks.core.registry.OwnerKind;
import com.veni.webhooks.core.registry.OwnerRef;
import com.veni.webhooks.core.registry.Subscription;
import com.veni.webhooks.store.Store;
import java.text.Normalizer;
import java.time.Clock;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Restaurants, partners and the platform. All of it is the operator's. */
public final class Owners {
    private static final Pattern ACCENTS = Pattern.compile("\\p{M}");

    private final Store store;
    private final Access access;
    private final Switches switches;
    private final Clock clock;

    Owners(Store store, Access access, Switches switches, Clock clock) {
        this.store = store;
        this.access = access;
        this.switches = switches;
        this.clock = clock;
    }

    public Page<Owner> list(Actor actor, OwnerKind kind, Page.Request page) {
        Access.requireOperator(actor);
        return Pages.of(
                store.directory().owners(page.after().seq()).filter(owner -> owner.kind() == kind), Owner::seq, page);
    }

    public Owner get(Actor actor, OwnerRef ref) {
        Owner owner = access.owner(actor, ref);
        Access.requireOperator(actor);
        return owner;
    }

    /** By a number that fits in any URL, as an id may not. */
    public Owner get(Actor actor, long seq) {
        Access.requireOperator(actor);
        return store.directory()
                .owners(seq + 1)
                .findFirst()
                .filter(owner -> owner.seq() == seq)
                .orElseThrow(
                        () -> Refusal.of(Refusal.Kind.NOT_FOUND, "There is no such owner. It may have been deleted."));
    }

    /** Those whose name or id holds the text, whatever the case and the accents. */
    public Page<Owner> search(Actor actor, String text, Page.Request page) {
        Access.requireOperator(actor);
        String wanted = folded(text);
        return Pages.of(
                store.directory()
                        .owners(page.after().seq())
                        .filter(owner ->
                                folded(owner.name() + " " + owner.ref().id()).contains(wanted)),
                Owner::seq,
                page);
    }

    private static String folded(String text) {
        return ACCENTS.matcher(Normalizer.normalize(text, Normalizer.Form.NFD))
                .replaceAll("")
                .toLowerCase(Locale.ROOT)
                .replace('ı', 'i');
    }

    /** Unlike {@link #put}, it never renames an owner who has the id already. */
    public Owner create(Actor actor, OwnerRef ref, String name) {
        Access.requireOperator(actor);
        if (store.directory().owner(ref) != null) {
            throw new Refusal(Refusal.Kind.CONFLICT, "id", "This one exists already. Edit it instead.");
        }
        return put(actor, ref, name, null).value();
    }

    /** @param suspended null leaves it as it is, so that a sync of names lifts no suspension */
    public Saved<Owner> put(Actor actor, OwnerRef ref, String name, @Nullable Boolean suspended) {
        Access.requireOperator(actor);
        Texts.line("name", name, Limits.SHORT_TEXT);
        if (Texts.line("id", ref.id(), Limits.SHORT_TEXT).equals(OwnerRef.ME)) {
            throw Refusal.invalid("id", "'me' is how a key names its own owner. Choose another id.");
        }
        if (!ref.id().equals(ref.id().strip())) {
            throw Refusal.invalid("id", "Remove the spaces around the id.");
        }
        return store.change(actor, clock.millis(), change -> {
            Owner old = store.directory().owner(ref);
            Owner owner = old == null
                    ? new Owner(change.newSeq(), ref, name, Boolean.TRUE.equals(suspended), false, change.now())
                    : new Owner(
                            old.seq(),
                            ref,
                            name,
                            requireNonNullElse(suspended, old.suspended()),
                            false,
                            old.createdAt());
            if (!owner.equals(old)) {
                change.save(owner);
                change.audit(
                        owner.seq(),
                        old == null ? "owner.created" : "owner.changed",
                        ref.id(),
                        owner.suspended() ? "suspended" : "");
            }
            return new Saved<>(owner, old == null);
        });
    }

    public void delete(Actor actor, OwnerRef ref) {
        if (get(actor, ref).kind() == OwnerKind.PLATFORM) {
            throw Refusal.of(
                    Refusal.Kind.CONFLICT,
                    "The platform cannot be deleted. Delete its subscriptions and keys instead.");
        }
        switches.setAsideWaiting(store.change(actor, clock.millis(), change -> {
            Owner owner = access.owner(actor, ref);
            List<Subscription> subscriptions = store.directory().subscriptionsOf(owner.seq());
            change.save(new Owner(owner.seq(), ref, owner.name(), owner.suspended(), true, owner.createdAt()));
            store.directory().keysOf(owner.seq()).forEach(key -> change.save(key.asRevoked()));
            subscriptions.forEach(subscription -> change.save(subscription.asDeleted()));
            change.audit(owner.seq(), "owner.deleted", ref.id(), "");
            return subscriptions;
        }));
    }
}
