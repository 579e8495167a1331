package com.veni.webhooks.store;

import com.veni.webhooks.store.sql.Dialect;
import com.veni.webhooks.store.sql.Sqlite;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;

class SqliteStoreTest extends StoreContract {
    @TempDir
    private Path folder;

    @Override
    Dialect database() {
        return new Sqlite(folder.resolve("veni.db"));
    }
}
