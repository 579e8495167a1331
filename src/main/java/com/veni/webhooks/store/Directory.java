package com.veni.webhooks.store;

import static java.util.Objects.requireNonNull;

import com.veni.webhooks.core.registry.ApiKey;
import com.veni.webhooks.core.registry.EventType;
import com.veni.webhooks.core.registry.Owner;
import com.veni.webhooks.core.registry.OwnerRef;
import com.veni.webhooks.core.registry.Subscription;
import com.veni.webhooks.store.sql.Database;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** Owners, keys, the catalog and subscriptions, all in memory, so that no event costs a read. Any thread may look. */
public final class Directory {
    private final Database database;
    private final NavigableMap<Long, Owner> owners = new ConcurrentSkipListMap<>();
    private final Map<OwnerRef, Owner> liveOwners = new ConcurrentHashMap<>();
    private final Map<String, ApiKey> liveKeys = new ConcurrentHashMap<>();
    private final Map<String, EventType> types = new ConcurrentHashMap<>();
    private final Map<Long, Subscription> subscriptions = new ConcurrentHashMap<>();
    private final NavigableMap<Long, Subscription> liveSubscriptions = new ConcurrentSkipListMap<>();
    private final Map<UUID, Subscription> subscriptionsById = new ConcurrentHashMap<>();
    private final Map<Long, List<Subscription>> subscriptionsByOwner = new ConcurrentHashMap<>();
    private final Map<Long, Subscription> disabled = new ConcurrentHashMap<>();
    private volatile Consumer<Subscription> listener = changed -> {};
    private volatile long version;

    Directory(Database database) {
        this.database = database;
    }

    /** Every change up to this one is in memory. */
    public long version() {
        return version;
    }

    /** Catches up with all that was committed before this call, on any node. Blocks for one query or a few. */
    public void sync() {
        database.read(handle -> {
            catchUp(
                    handle,
                    handle.select("select directory_version from installation")
                            .mapTo(long.class)
                            .one());
            return true;
        });
    }

    void catchUp(Handle handle, long wanted) {
        if (version >= wanted) {
            return;
        }
        synchronized (this) {
            if (version >= wanted) {
                return;
            }
            // Owners are read last and applied first, so that no key or subscription is ever seen without its owner.
            List<Subscription> newSubscriptions = DirectoryRows.subscriptions(handle, version);
            List<ApiKey> newKeys = DirectoryRows.keys(handle, version);
            DirectoryRows.owners(handle, version).forEach(this::put);
            DirectoryRows.types(handle, version).forEach(type -> put(types, type.name(), type, !type.deleted()));
            newKeys.forEach(key -> put(liveKeys, key.hash(), key, !key.revoked()));
            newSubscriptions.forEach(this::put);
            version = wanted;
            newSubscriptions.forEach(listener);
        }
    }

    private void put(Owner owner) {
        owners.put(owner.seq(), owner);
        put(liveOwners, owner.ref(), owner, !owner.deleted());
    }

    private void put(Subscription subscription) {
        boolean live = !subscription.deleted();
        subscriptions.put(subscription.seq(), subscription);
        subscriptionsById.put(subscription.id(), subscription);
        put(liveSubscriptions, subscription.seq(), subscription, live);
        put(disabled, subscription.seq(), subscription, live && !subscription.active());
        Stream<Subscription> others =
                subscriptionsOf(subscription.owner()).stream().filter(other -> other.seq() != subscription.seq());
        subscriptionsByOwner.put(
                subscription.owner(),
                Stream.concat(others, live ? Stream.of(subscription) : Stream.empty())
                        .sorted(Comparator.comparingLong(Subscription::seq))
                        .toList());
    }

    private static <K, V> void put(Map<K, V> map, K key, V value, boolean belongs) {
        if (belongs) {
            map.put(key, value);
        } else {
            map.remove(key);
        }
    }

    public void onSubscriptionChange(Consumer<Subscription> listener) {
        this.listener = listener;
    }

    public @Nullable Owner owner(OwnerRef ref) {
        return liveOwners.get(ref);
    }

    /** Deleted or not. */
    public Owner owner(long seq) {
        return requireNonNull(owners.get(seq));
    }

    /** Those older than {@code before}, newest first. */
    public Stream<Owner> owners(long before) {
        return owners.headMap(before, false).descendingMap().values().stream().filter(owner -> !owner.deleted());
    }

    public @Nullable ApiKey key(String hash) {
        return liveKeys.get(hash);
    }

    public Stream<ApiKey> keysOf(long owner) {
        return liveKeys.values().stream().filter(key -> key.owner() == owner);
    }

    public @Nullable EventType type(String name) {
        return types.get(name);
    }

    public Collection<EventType> types() {
        return types.values();
    }

    /** Deleted or not; null if it was made on another node a moment ago. */
    public @Nullable Subscription subscription(long seq) {
        return subscriptions.get(seq);
    }

    /** Deleted or not. */
    public @Nullable Subscription subscription(UUID id) {
        return subscriptionsById.get(id);
    }

    /** Those older than {@code before}, newest first. */
    public Stream<Subscription> subscriptions(long before) {
        return liveSubscriptions.headMap(before, false).descendingMap().values().stream();
    }

    /** Oldest first. */
    public List<Subscription> subscriptionsOf(long owner) {
        return subscriptionsByOwner.getOrDefault(owner, List.of());
    }

    public Collection<Subscription> disabledSubscriptions() {
        return disabled.values();
    }
}
