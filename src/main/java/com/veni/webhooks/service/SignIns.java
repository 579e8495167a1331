package com.veni.webhooks.service;

import static java.util.Objects.requireNonNull;

import com.veni.webhooks.core.Ids;
import com.veni.webhooks.core.Refusal;
import com.veni.webhooks.core.registry.Actor;
import com.veni.webhooks.core.registry.ApiKey;
import com.veni.webhooks.core.registry.Owner;
import com.veni.webhooks.core.registry.OwnerRef;
import com.veni.webhooks.store.SignInStore.Kind;
import com.veni.webhooks.store.SignInStore.Pass;
import com.veni.webhooks.store.Store;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Portal links and the sign-ins of both sites. Each lasts only while the key or token that it was made with does. */
public final class SignIns {
    public static final Duration LINK_LIFE = Duration.ofMinutes(15);
    public static final Duration SESSION_LIFE = Duration.ofHours(12);

    public static final String LINK_PATH = "/portal/enter/";

    public record Link(String url, Instant expiresAt) {}

    public record Visitor(Actor actor, Owner owner) {}

    private final Store store;
    private final Access access;
    private final String operatorToken;
    private final Clock clock;
    private volatile String publicUrl = "";

    SignIns(Store store, Access access, String operatorToken, Clock clock) {
        this.store = store;
        this.access = access;
        this.operatorToken = operatorToken;
        this.clock = clock;
    }

    /** Known only once the server has its port. */
    public void publishAt(URI url) {
        publicUrl = url.toString().replaceFirst("/+$", "");
    }

    /** Where people reach the service, without a final slash. */
    public String publicUrl() {
        return publicUrl;
    }

    public Link link(Actor actor, OwnerRef ref) {
        String token = Ids.token("");
        return store.change(actor, clock.millis(), change -> {
            Owner owner = access.owner(actor, ref);
            long expiresAt = change.now() + LINK_LIFE.toMillis();
            change.save(new Pass(Ids.hash(token), Kind.LINK, owner.seq(), issuer(token, actor), expiresAt));
            change.audit(owner.seq(), "portal_link.created", owner.ref().id(), "");
            return new Link(publicUrl() + LINK_PATH + token, Instant.ofEpochMilli(expiresAt));
        });
    }

    /** Whose link it is, if it can still be used. Looking does not use it up. */
    public Optional<Owner> invited(String link) {
        return live(link, Kind.LINK).map(this::visitor).map(Visitor::owner);
    }

    /** Uses the link up, and returns the token of the sign-in that takes its place. */
    public Optional<String> enter(String link) {
        String token = Ids.token("");
        return live(link, Kind.LINK)
                .filter(pass -> {
                    String issuer = pass.issuer().equals(operatorIssuer(link)) ? operatorIssuer(token) : pass.issuer();
                    return store.signIns().exchange(pass, session(token, Kind.PORTAL, pass.owner(), issuer));
                })
                .map(pass -> token);
    }

    /** Returns the token of a new sign-in, if {@code given} is the operator's token. */
    public Optional<String> enterConsole(String given) {
        if (!(access.recognize(given) instanceof Actor.Operator operator)) {
            return Optional.empty();
        }
        String token = Ids.token("");
        return Optional.of(store.change(operator, clock.millis(), change -> {
            change.save(session(token, Kind.CONSOLE, null, operatorIssuer(token)));
            change.audit(null, "console.signed_in", "", "");
            return token;
        }));
    }

    /** A sign-in may make as many requests as a key. */
    public Optional<Visitor> portal(String token) {
        Optional<Visitor> visitor = live(token, Kind.PORTAL).map(this::visitor);
        visitor.ifPresent(found -> access.throttle(new UUID(0, found.owner().seq())));
        return visitor;
    }

    public Optional<Actor> console(String token) {
        return live(token, Kind.CONSOLE).map(pass -> new Actor.Operator("console"));
    }

    public void leavePortal(String token) {
        live(token, Kind.PORTAL).ifPresent(store.signIns()::remove);
    }

    public void leaveConsole(String token) {
        live(token, Kind.CONSOLE).ifPresent(store.signIns()::remove);
    }

    public void prune() {
        store.signIns().prune(clock.millis());
    }

    /** Catches up with the other nodes, so the request that follows sees every change that has been answered. */
    private Optional<Pass> live(String token, Kind kind) {
        store.directory().sync();
        return store.signIns()
                .find(Ids.hash(token), kind, clock.millis())
                .filter(pass -> key(pass) != null || pass.issuer().equals(operatorIssuer(token)))
                .filter(pass -> pass.owner() == null
                        || !store.directory().owner(pass.owner()).deleted());
    }

    private Visitor visitor(Pass pass) {
        Owner owner = store.directory().owner(requireNonNull(pass.owner()));
        ApiKey key = key(pass);
        return new Visitor(
                key == null
                        ? new Actor.Member(owner.seq(), null, "portal")
                        : new Actor.Member(owner.seq(), key.id(), "portal:" + key.id()),
                owner);
    }

    private Pass session(String token, Kind kind, @Nullable Long owner, String issuer) {
        return new Pass(Ids.hash(token), kind, owner, issuer, clock.millis() + SESSION_LIFE.toMillis());
    }

    private @Nullable ApiKey key(Pass pass) {
        return store.directory().key(pass.issuer());
    }

    private String issuer(String token, Actor actor) {
        if (!(actor instanceof Actor.Member member)) {
            return operatorIssuer(token);
        }
        return store.directory()
                .keysOf(member.owner())
                .filter(key -> key.id().equals(member.key()))
                .findAny()
                .orElseThrow(() -> Refusal.of(Refusal.Kind.UNAUTHENTICATED, "The key was revoked. Use a live key."))
                .hash();
    }

    /** Salted with a token that is never stored, so the table is no help in guessing the operator's. */
    private String operatorIssuer(String token) {
        return Ids.hash(token + operatorToken);
    }
}
