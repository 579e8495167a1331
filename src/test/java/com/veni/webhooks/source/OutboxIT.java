package com.veni.webhooks.source;

import static com.veni.webhooks.testing.Eventually.eventually;
import static com.veni.webhooks.testing.Json.each;
import static org.assertj.core.api.Assertions.assertThat;

import com.veni.webhooks.service.Feed;
import com.veni.webhooks.testing.Database;
import com.veni.webhooks.testing.Installation;
import com.veni.webhooks.testing.Jar;
import com.veni.webhooks.testing.OutboxDb;
import com.veni.webhooks.testing.Postgres;
import com.veni.webhooks.testing.Service;
import com.veni.webhooks.testing.net.Link;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class OutboxIT extends SourceCases {
    private static final String READERS_THAT_WAIT_FOR_OUR_COMMIT = """
            pg_stat_activity where datname = current_database() and state = 'idle in transaction'
                and query like 'select id, token%'
            """;

    private OutboxDb outbox = new OutboxDb(Postgres.shared().newDatabase());

    @Override
    String[] createSource() {
        return new String[] {outbox.createTable().flag()};
    }

    @Override
    void send(List<String> messages) {
        outbox.insert(messages);
    }

    @Override
    void awaitDrained() {
        eventually(() -> assertThat(outbox.rows()).isZero());
    }

    @Override
    void assertStillHeld(int messages) {
        assertThat(outbox.rows()).isEqualTo(messages);
    }

    @Test
    void onlyCommittedRowsBecomeEventsInWhateverOrderTheyCommit() throws SQLException {
        start(Database.SQLITE);
        try (Connection late = outbox.begin();
                Connection undone = outbox.begin()) {
            OutboxDb.insert(late, events(1, 2));
            OutboxDb.insert(undone, events(7, 8));
            send(events(0, 1));
            assertEachOnce(1);

            undone.rollback();
            late.commit();
        }
        assertEachOnce(2);
    }

    @Test
    void aRowThatCommitsBetweenItsNeighboursReadAndTheirDeleteIsKept() throws SQLException {
        start(Database.SQLITE);
        try (Connection around = outbox.begin();
                Connection late = outbox.begin();
                Connection unused = lockOurDatabase()) {
            OutboxDb.insert(around, events(0, 2));
            OutboxDb.insert(late, events(2, 3));
            OutboxDb.insert(around, events(3, 5));
            around.commit();
            eventually(() -> outbox.count(READERS_THAT_WAIT_FOR_OUR_COMMIT), readers -> readers == 1);
            late.commit();
        }
        assertEachOnce(5);
    }

    @Test
    void aLongBacklogIsShownAtItsLength() throws SQLException {
        start(Database.SQLITE);
        try (Connection unused = lockOurDatabase()) {
            send(events(0, 2500));
            eventually(() -> assertThat(status().number("items/0/waiting")).isEqualTo(2500));
        }
    }

    @Test
    void aMessageMayBeTextJsonOrJsonbAndTheTableMayShareOurDatabase() {
        installation = Installation.on(outbox.db()).with(createSource());
        subscribe(installation.start().admin());

        outbox.createTable();
        outbox.execute("insert into veni_outbox (message) values ('%s'), ('%s'::text)".formatted(event(0), event(1)));
        outbox.execute("insert into veni_outbox (message) values ('%s'::json)".formatted(event(2)));
        outbox.execute("insert into veni_outbox (message) values ('%s'::jsonb)".formatted(event(3)));

        assertEachOnce(4);
    }

    @ParameterizedTest
    @EnumSource
    void sigkillBetweenOurCommitAndTheDeleteRepeatsNothing(Database database) throws SQLException {
        // Two pages of the bookmark.
        int stored = Feed.BATCH_MESSAGES + 20;
        install(database);
        holdDeletes("perform pg_advisory_xact_lock(1); return old");
        Jar jar = installation.startJar();
        subscribe(jar.admin());
        try (Connection holder = outbox.begin();
                var statement = holder.createStatement()) {
            statement.execute("select pg_advisory_xact_lock(1)");
            send(events(0, stored));
            hook.awaitCount("delivered", stored);
            jar.kill();
        }
        assertStillHeld(stored);
        send(events(stored, stored + 5));

        use(installation.start().admin());

        assertEachOnce(stored + 5);
    }

    @Test
    void severalNodesKeepTheOrderOfAKeyAndOneCarriesOnAlone() {
        install(Database.POSTGRESQL);
        subscribe(installation.start().admin(), "'ordered':true");
        List<Service> others = List.of(installation.start(), installation.start());

        for (int n = 0; n < 120; n += 3) {
            send(IntStream.range(n, n + 3)
                    .mapToObj(number -> event(number, "'ordering_key':'table-5'"))
                    .toList());
            if (n == 90) {
                others.forEach(Service::close);
            }
        }

        assertEachOnce(120);
        assertThat(receiver.requests())
                .extracting(request -> Integer.valueOf(request.text("data/n")))
                .isSorted();
    }

    /** A statement that lacks only its last five bytes is run, but the server then waits with no time limit. */
    @ParameterizedTest
    @CsvSource({"COMMIT, " + Link.ALL, "delete from veni_outbox, 5"})
    void aNodeThatIsCutOffInMidBatchGivesWayToAnother(String statement, int lostBytes) {
        install(Database.POSTGRESQL);
        try (var link = new Link(outbox.db().port())) {
            installation.with(new OutboxDb(outbox.db().via(link.port())).flag());
            subscribe(installation.start().admin());
            link.silenceAt(statement, lostBytes);
            send(events(0, 5));
            eventually(link::struck, struck -> struck);
            link.silence(Link.ALL);
            send(events(5, 10));

            installation.with(outbox.flag()).start();

            assertEachOnce(10);
        }
    }

    @Test
    void aRecreatedTableIsReadAlthoughItsIdsAndMessagesAreTheSame() {
        Service service = start(Database.SQLITE);
        send(events(0, 3));
        assertEachOnce(3);

        outbox.execute("drop table veni_outbox");
        awaitDown("veni outbox-schema");
        outbox.createTable();
        send(events(3, 6));
        assertEachOnce(6);

        service.close();
        outbox.execute("drop table veni_outbox");
        outbox.createTable();
        send(events(3, 6));
        use(installation.start().admin());

        awaitDrained();
        assertThat(each(hook.deliveries(), "external_ref"))
                .containsExactly("5", "4", "3", "5", "4", "3", "2", "1", "0");
    }

    @Test
    void rowsThatCannotBeDeletedAreNotPublishedAgain() {
        start(Database.SQLITE);
        holdDeletes("return null");
        send(events(0, 3));
        awaitDown("stay when deleted");

        outbox.execute("drop trigger hold on veni_outbox");

        assertEachOnce(3);
        awaitUp();
    }

    @Test
    void rowsThatATriggerPutsBackAreNotPublishedAgain() {
        start(Database.SQLITE);
        outbox.execute("""
                create function put_back() returns trigger language plpgsql
                    as 'begin insert into veni_outbox overriding system value select old.*; return null; end';
                create trigger put_back after delete on veni_outbox for each row execute function put_back()
                """);
        send(events(0, 3));
        awaitDown("stay when deleted");

        outbox.execute("drop trigger put_back on veni_outbox");

        assertEachOnce(3);
    }

    @Test
    void aRowThatIsNotUtf8IsSetAside() {
        String name = outbox.db().name() + "_ascii";
        outbox.execute("create database " + name + " encoding 'SQL_ASCII' template template0");
        outbox = new OutboxDb(new Postgres.Db(outbox.db().port(), name));
        start(Database.SQLITE);

        outbox.execute("insert into veni_outbox (message) values (chr(254)), ('" + event(0) + "')");

        assertEachOnce(1);
        assertThat(admin.get("rejected-messages").text("items/0/reason")).contains("UTF-8");
    }

    @Test
    void anOutboxThatIsDownStopsNothingAndItsCrashBringsNoRowBack() {
        try (Postgres server = Postgres.startPrivate("synchronous_commit=off", "wal_writer_delay=10s")) {
            outbox = new OutboxDb(server.newDatabase());
            install(Database.SQLITE);
            server.stop();
            subscribe(installation.start().admin());
            awaitDown("refused");
            assertThat(status().body()).doesNotContain(Postgres.PASSWORD);
            assertApiWorks(0);

            server.start();
            outbox.execute("insert into veni_outbox (message) values ('" + event(1) + "'); checkpoint");
            awaitDrained();
            send(events(2, 3));
            assertEachOnce(3);
            server.crash();
            server.start();
            send(events(3, 4));

            assertEachOnce(4);
            awaitUp();
        }
    }

    private void holdDeletes(String body) {
        outbox.execute("create function hold() returns trigger language plpgsql as 'begin " + body + "; end';"
                + "create trigger hold before delete on veni_outbox for each row execute function hold()");
    }
}
