package com.veni.webhooks.store;

import com.veni.webhooks.store.sql.Dialect;
import com.veni.webhooks.store.sql.PostgresUrl;
import com.veni.webhooks.testing.Postgres;
import org.junit.jupiter.api.Tag;

@Tag("system")
class PostgresStoreTest extends StoreContract {
    private final Postgres.Db database = Postgres.shared().newDatabase();

    @Override
    Dialect database() {
        return new com.veni.webhooks.store.sql.Postgres(new PostgresUrl(database.url()));
    }
}
