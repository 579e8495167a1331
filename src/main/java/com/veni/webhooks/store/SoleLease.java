package com.veni.webhooks.store;

import java.util.Collection;
import java.util.List;

/** On SQLite one process has the file, so the node that joined last is the only one and has every partition. */
final class SoleLease implements Leases {
    private volatile List<Member> members = List.of();

    @Override
    public boolean shared() {
        return false;
    }

    @Override
    public void join(long node, String name, long now) {
        members = List.of(new Member(node, name, now, false, -1L));
    }

    @Override
    public Renewal renew(long node, boolean leaving) {
        return new Renewal(true, 0, 0);
    }

    @Override
    public List<Member> members() {
        return members;
    }

    @Override
    public List<Long> signals() {
        return List.of();
    }

    @Override
    public void endExpired() {}

    @Override
    public void acquire(long node, long partitions) {}

    @Override
    public void release(long node, long partitions) {}

    @Override
    public void leave(long node) {}

    @Override
    public void signal(Collection<Long> subscriptions) {}

    @Override
    public void close() {}
}
