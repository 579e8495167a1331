package com.veni.webhooks.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.veni.webhooks.core.CannotStart;
import com.veni.webhooks.core.registry.Actor;
import com.veni.webhooks.store.sql.Dialect;
import com.veni.webhooks.store.sql.PostgresUrl;
import com.veni.webhooks.testing.Postgres;
import java.sql.SQLException;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("system")
class PostgresStoreTest extends StoreContract {
    private static final int CHANGES = 40;

    private final Postgres.Db database = Postgres.shared().newDatabase();

    @Override
    Dialect database() {
        return dialect(database);
    }

    @Test
    void nodesTakeTurnsWhateverIsolationTheDatabaseDefaultsTo() throws SQLException {
        execute("alter database " + database.name() + " set default_transaction_isolation = 'repeatable read'");
        reopen();
        long before = store.directory().version();

        try (Store other = new Store(database())) {
            var there = CompletableFuture.runAsync(() -> changeOften(other));
            changeOften(store);
            there.join();
        }

        store.directory().sync();
        assertThat(store.directory().version()).isEqualTo(before + 2 * CHANGES);
    }

    private static void changeOften(Store store) {
        for (int i = 0; i < CHANGES; i++) {
            store.change(Actor.OPERATOR, NOW, change -> change.handle().execute("select pg_sleep(0.01)"));
        }
    }

    @Test
    void aDatabaseThatCannotHoldEveryCharacterIsRefused() throws SQLException {
        var turkish = new Postgres.Db(database.port(), database.name() + "_latin5");
        execute("create database " + turkish.name() + " template template0 encoding 'LATIN5'");

        assertThatThrownBy(() -> new Store(dialect(turkish)).close())
                .isInstanceOf(CannotStart.class)
                .hasMessageContainingAll("VENI_DATABASE_URL", "LATIN5", "UTF8");
    }

    private void execute(String sql) throws SQLException {
        try (var connection = database.connect();
                var statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    private static Dialect dialect(Postgres.Db database) {
        return new com.veni.webhooks.store.sql.Postgres(new PostgresUrl(database.url()));
    }
}
