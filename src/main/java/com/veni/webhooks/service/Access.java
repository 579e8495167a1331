package com.veni.webhooks.service;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import com.veni.webhooks.core.Ids;
import com.veni.webhooks.core.Refusal;
import com.veni.webhooks.core.delivery.Policy;
import com.veni.webhooks.core.registry.Actor;
import com.veni.webhooks.core.registry.ApiKey;
import com.veni.webhooks.core.registry.Owner;
import com.veni.webhooks.core.registry.OwnerKind;
import com.veni.webhooks.core.registry.OwnerRef;
import com.veni.webhooks.core.registry.Subscription;
import com.veni.webhooks.store.Directory;
import java.security.MessageDigest;
import java.time.Clock;
import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Who is asking, and what they may reach. */
public final class Access {
    public static final String KEY_PREFIX = "veni_";

    /** The requests that one key has made in one second. */
    private record Window(UUID key, long second) {}

    private final Directory directory;
    private final byte[] operatorHash;
    private final int keyRateLimit;
    private final Clock clock;
    private final LoadingCache<Window, AtomicInteger> requests =
            Caffeine.newBuilder().expireAfterWrite(Duration.ofSeconds(2)).build(window -> new AtomicInteger());

    Access(Directory directory, String operatorToken, Policy policy, Clock clock) {
        this.directory = directory;
        this.operatorHash = Ids.hash(operatorToken).getBytes(UTF_8);
        this.keyRateLimit = policy.keyRateLimit();
        this.clock = clock;
    }

    /** From memory alone. Null for a token that this node does not know, or not yet. */
    public @Nullable Actor recognize(String token) {
        String hash = Ids.hash(token);
        ApiKey key = directory.key(hash);
        if (key == null) {
            return MessageDigest.isEqual(hash.getBytes(UTF_8), operatorHash) ? Actor.OPERATOR : null;
        }
        String label = "key:" + key.id();
        return directory.owner(key.owner()).kind() == OwnerKind.PLATFORM
                ? new Actor.Publisher(label)
                : new Actor.Member(key.owner(), key.id(), label);
    }

    /** Catches up with the other nodes first, so all that follows sees every change that has been answered. Blocks. */
    public Actor authenticate(String token) {
        if (recognize(token) instanceof Actor.Member member && member.key() != null) {
            throttle(member.key());
        }
        directory.sync();
        Actor actor = recognize(token);
        if (actor == null) {
            throw Refusal.of(
                    Refusal.Kind.UNAUTHENTICATED,
                    "The token is unknown or revoked. Use the operator's token or a live key.");
        }
        return actor;
    }

    void throttle(UUID key) {
        if (requests.get(new Window(key, clock.millis() / 1000)).incrementAndGet() > keyRateLimit) {
            throw Refusal.of(Refusal.Kind.TOO_FAST, "A key may make %s requests a second. Slow down.", keyRateLimit);
        }
    }

    public static void requireOperator(Actor actor) {
        if (!(actor instanceof Actor.Operator)) {
            throw Refusal.of(Refusal.Kind.FORBIDDEN, "Only the operator may do this.");
        }
    }

    /** Another owner is not found, whether or not it exists. */
    public Owner owner(Actor actor, OwnerRef ref) {
        if (actor instanceof Actor.Publisher) {
            throw Refusal.of(Refusal.Kind.FORBIDDEN, "A publisher key can only publish. Use the operator's token.");
        }
        Owner owner = directory.owner(ref);
        if (actor instanceof Actor.Member member) {
            Owner own = directory.owner(member.owner());
            boolean meant = own.kind() == ref.kind()
                    && (ref.id().equals(OwnerRef.ME) || own.ref().equals(ref));
            owner = meant && !own.deleted() ? own : null;
        }
        if (owner == null) {
            throw Refusal.of(
                    Refusal.Kind.NOT_FOUND,
                    "There is no such owner. The operator creates one with PUT; a key names its own as 'me'.");
        }
        return owner;
    }

    public Owner ownerToChange(Actor actor, OwnerRef ref) {
        Owner owner = owner(actor, ref);
        if (owner.suspended() && actor instanceof Actor.Member) {
            throw Refusal.of(Refusal.Kind.FORBIDDEN, "This account is suspended and can only read. Ask the operator.");
        }
        return owner;
    }

    public Subscription subscription(Actor actor, SubscriptionRef ref) {
        return subscription(owner(actor, ref.owner()), ref.id(), false);
    }

    public Subscription subscriptionToChange(Actor actor, SubscriptionRef ref) {
        return subscription(ownerToChange(actor, ref.owner()), ref.id(), false);
    }

    /** The history of a deleted subscription is left to the operator. */
    public Subscription subscriptionWithHistory(Actor actor, SubscriptionRef ref) {
        return subscription(owner(actor, ref.owner()), ref.id(), actor instanceof Actor.Operator);
    }

    private Subscription subscription(Owner owner, String id, boolean evenDeleted) {
        return Ids.parse(id)
                .map(directory::subscription)
                .filter(found -> found.owner() == owner.seq() && (evenDeleted || !found.deleted()))
                .orElseThrow(() -> Refusal.of(
                        Refusal.Kind.NOT_FOUND, "There is no such subscription. Check the id against the list."));
    }
}
