package com.veni.webhooks.store;

import com.veni.webhooks.core.Futures;
import com.veni.webhooks.core.Texts;
import com.veni.webhooks.store.sql.Database;
import com.veni.webhooks.store.sql.Rows;
import com.veni.webhooks.store.sql.Writer;
import java.util.Optional;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** Portal links, and sign-ins to the portal and the console. Only the hashes of their tokens are stored. */
public final class SignInStore {
    public enum Kind {
        LINK,
        PORTAL,
        CONSOLE
    }

    /** @param issuer ties it to the key or the operator's token that it was made with */
    public record Pass(String hash, Kind kind, @Nullable Long owner, String issuer, long expiresAt) {}

    private final Database database;
    private final Writer writer;

    SignInStore(Database database, Writer writer) {
        this.database = database;
        this.writer = writer;
    }

    public Optional<Pass> find(String hash, Kind kind, long now) {
        return database.read(handle -> handle.select(
                        "select * from sign_ins where hash = ? and kind = ? and expires_at > ?",
                        hash,
                        Texts.of(kind),
                        now)
                .map((row, context) -> new Pass(
                        hash,
                        kind,
                        Rows.nullableLong(row, "owner"),
                        row.getString("issuer"),
                        row.getLong("expires_at")))
                .findOne());
    }

    /** Of any number of callers with the same link, one gets true. */
    public boolean exchange(Pass link, Pass session) {
        return Futures.await(writer.alone(tx -> delete(tx.handle(), link.hash()) && insert(tx.handle(), session)));
    }

    public void remove(Pass pass) {
        Futures.await(writer.alone(tx -> delete(tx.handle(), pass.hash())));
    }

    public void prune(long now) {
        if (database.read(handle -> handle.select("select 1 from sign_ins where expires_at <= ? limit 1", now)
                .mapTo(int.class)
                .findOne()
                .isPresent())) {
            Futures.await(writer.alone(tx -> tx.handle().execute("delete from sign_ins where expires_at <= ?", now)));
        }
    }

    static boolean insert(Handle handle, Pass pass) {
        return handle.createUpdate(
                                "insert into sign_ins (hash, kind, owner, issuer, expires_at) values (?, ?, ?, ?, ?)")
                        .bind(0, pass.hash())
                        .bind(1, Texts.of(pass.kind()))
                        .bind(2, pass.owner())
                        .bind(3, pass.issuer())
                        .bind(4, pass.expiresAt())
                        .execute()
                == 1;
    }

    private static boolean delete(Handle handle, String hash) {
        return handle.execute("delete from sign_ins where hash = ?", hash) == 1;
    }
}
