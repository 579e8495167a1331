package com.veni.webhooks.store;

import com.veni.webhooks.core.Futures;
import com.veni.webhooks.core.Vault;
import com.veni.webhooks.core.registry.Actor;
import com.veni.webhooks.store.sql.Checkpointer;
import com.veni.webhooks.store.sql.Database;
import com.veni.webhooks.store.sql.Dialect;
import com.veni.webhooks.store.sql.Postgres;
import com.veni.webhooks.store.sql.Sqlite;
import com.veni.webhooks.store.sql.Writer;
import java.util.Optional;
import java.util.function.Function;

/** One open database, and the operations on it. */
public final class Store implements AutoCloseable {
    static final String KEY_CHECK = "key check";

    private final Database database;
    private final Writer writer;
    private final Readiness readiness;
    private final Directory directory;
    private final DeliveryQueue queue;
    private final Leases leases;

    public Store(Dialect dialect) {
        database = new Database(dialect);
        directory = new Directory(database);
        writer = new Writer(database, tx -> directory.catchUp(tx.handle(), tx.directoryVersion()));
        readiness = new Readiness(writer);
        queue = new DeliveryQueue(database, writer);
        leases = dialect instanceof Postgres ? new PostgresLeases(database) : new SoleLease();
    }

    public boolean hasKey() {
        return database.read(handle -> handle.select("select key_check is not null from installation")
                .mapTo(boolean.class)
                .one());
    }

    /** Whether the data is encrypted under this key. A new database takes the first key that it is shown. */
    public boolean unlocksWith(Vault vault) {
        byte[] check = Futures.await(writer.alone(tx -> {
            tx.handle().execute("update installation set key_check = ? where key_check is null", (Object)
                    vault.seal(KEY_CHECK, KEY_CHECK));
            return tx.handle()
                    .select("select key_check from installation")
                    .mapTo(byte[].class)
                    .one();
        }));
        try {
            return vault.open(KEY_CHECK, check, String.class).equals(KEY_CHECK);
        } catch (Vault.Unreadable e) {
            return false;
        }
    }

    /** Commits the change. The directory has it when this returns. */
    public <T> T change(Actor actor, long now, Function<Change, T> work) {
        T result = Futures.await(writer.alone(tx -> {
            long version = tx.handle()
                    .select(
                            "update installation set directory_version = directory_version + 1 returning directory_version")
                    .mapTo(long.class)
                    .one();
            directory.catchUp(tx.handle(), version - 1);
            return work.apply(new Change(tx, directory, version, actor, now));
        }));
        directory.sync();
        return result;
    }

    /** Throws unless the database takes writes. Only after a failure does it write to find out. */
    public void checkWritable() {
        readiness.check();
    }

    /** From now on, claims are stored only while this node's lease stands. */
    public void actFor(long node) {
        writer.actFor(node);
    }

    public void watchCommits(Writer.Watcher watcher) {
        writer.watch(watcher);
    }

    public Encryption encryption() {
        return new Encryption(this, database);
    }

    public Directory directory() {
        return directory;
    }

    public EventRouter router() {
        return new EventRouter(directory);
    }

    public DeliveryQueue queue() {
        return queue;
    }

    public Leases leases() {
        return leases;
    }

    public HistoryReader history() {
        return new HistoryReader(database);
    }

    public HealthStore health() {
        return new HealthStore(database, writer);
    }

    public Tally tally() {
        return new Tally(database);
    }

    public RollupStore rollups() {
        return new RollupStore(database, writer);
    }

    public SignInStore signIns() {
        return new SignInStore(database, writer);
    }

    public AuditReader audit() {
        return new AuditReader(database);
    }

    public SourceStore sources() {
        return new SourceStore(database, writer);
    }

    /** Empty where the database server does this itself. */
    public Optional<Checkpointer> checkpointer() {
        return database.dialect() instanceof Sqlite ? Optional.of(new Checkpointer(database)) : Optional.empty();
    }

    public Retention retention() {
        return new Retention(database, writer);
    }

    @Override
    public void close() {
        writer.close();
        leases.close();
        database.close();
    }
}
