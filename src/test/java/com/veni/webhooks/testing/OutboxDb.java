package com.veni.webhooks.testing;

import com.veni.webhooks.cli.Run;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/** A publisher's database. */
public record OutboxDb(Postgres.Db db) {
    public String flag() {
        return "--outbox-url=" + db.url();
    }

    public OutboxDb createTable() {
        execute(Run.veni("outbox-schema").expect(0).out());
        return this;
    }

    public void execute(String sql) {
        Unchecked.run(() -> {
            try (var connection = db.connect();
                    var statement = connection.createStatement()) {
                statement.execute(sql);
            }
        });
    }

    /** Commits the messages, in this order. */
    public void insert(List<String> messages) {
        Unchecked.run(() -> {
            try (var connection = db.connect()) {
                insert(connection, messages);
            }
        });
    }

    public static void insert(Connection connection, List<String> messages) throws SQLException {
        try (var insert = connection.prepareStatement("insert into veni_outbox (message) select unnest(?)")) {
            insert.setObject(1, messages.toArray(String[]::new));
            insert.execute();
        }
    }

    /** A connection inside a transaction, which the caller ends. */
    public Connection begin() throws SQLException {
        Connection connection = db.connect();
        connection.setAutoCommit(false);
        return connection;
    }

    public long rows() {
        return count("veni_outbox");
    }

    public long count(String from) {
        return Unchecked.get(() -> {
            try (var connection = db.connect();
                    var statement = connection.createStatement();
                    var count = statement.executeQuery("select count(*) from " + from)) {
                count.next();
                return count.getLong(1);
            }
        });
    }
}
