package com.veni.webhooks.service;

import com.veni.webhooks.core.Vault;
import com.veni.webhooks.core.delivery.Dispatch;
import com.veni.webhooks.core.delivery.Policy;
import com.veni.webhooks.egress.Egress;
import com.veni.webhooks.store.Store;
import java.time.Clock;
import java.util.concurrent.Executor;

/** The use cases, wired together. All but the publisher and {@link Access#recognize} block, and belong on a worker. */
public final class Services {
    public final Policy policy;
    public final Clock clock;
    public final Access access;
    public final Publisher publisher;
    public final Catalog catalog;
    public final Subscriptions subscriptions;
    public final Switches switches;
    public final Owners owners;
    public final Keys keys;
    public final SignIns signIns;
    public final History history;
    public final Redelivery redelivery;
    public final Recovery recovery;
    public final Sources sources;
    public final RejectedMessages rejectedMessages;
    public final Overview overview;

    private final Store store;

    public Services(
            Store store,
            Dispatch dispatch,
            Egress egress,
            Vault vault,
            String operatorToken,
            Policy policy,
            Clock clock,
            Executor workers) {
        this.store = store;
        this.policy = policy;
        this.clock = clock;
        access = new Access(store.directory(), operatorToken, policy, clock);
        publisher = new Publisher(store, dispatch, clock, workers);
        sources = new Sources(store.sources(), publisher, clock);
        rejectedMessages = new RejectedMessages(store, publisher, clock);
        catalog = new Catalog(store, clock);
        subscriptions = new Subscriptions(
                store, access, new SubscriptionRules(store.directory(), egress, vault, policy), dispatch, vault, clock);
        switches = new Switches(store, access, subscriptions, dispatch, clock);
        owners = new Owners(store, access, switches, clock);
        keys = new Keys(store, owners, clock);
        signIns = new SignIns(store, access, operatorToken, clock);
        history = new History(store, access, dispatch);
        redelivery = new Redelivery(store, access, history, dispatch, clock);
        recovery = new Recovery(store, switches, dispatch, policy.retries(), clock);
        overview = new Overview(store, clock, workers);
    }

    /** Refuses unless events can be stored. */
    public void checkReady() {
        store.checkWritable();
    }
}
