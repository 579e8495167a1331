package com.veni.webhooks.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.SQLException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("system")
class PostgresTest {
    @Test
    void aPrivateServerKeepsItsDataOverACrashAndIsGoneOnceClosed() throws SQLException {
        Postgres.Db database;
        try (var server = Postgres.startPrivate()) {
            database = server.newDatabase();
            try (var connection = database.connect()) {
                connection.createStatement().execute("create table kept as select 7 as n");
            }
            server.crash();
            assertThatThrownBy(database::connect).isInstanceOf(SQLException.class);
            server.start();
            server.stop();
            server.start();
            try (var connection = database.connect();
                    var rows = connection.createStatement().executeQuery("select n from kept")) {
                assertThat(rows.next()).isTrue();
                assertThat(rows.getInt(1)).isEqualTo(7);
            }
        }
        assertThatThrownBy(database::connect).isInstanceOf(SQLException.class);
    }
}
