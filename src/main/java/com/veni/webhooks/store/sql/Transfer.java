package com.veni.webhooks.store.sql;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Throwables;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.JdbiException;
import org.jspecify.annotations.Nullable;

/**
 * Copies a SQLite database that nothing writes to into an unused PostgreSQL database, in one transaction. Tables and
 * columns come from the databases' own catalogs, so a new one needs no change here.
 */
public final class Transfer {
    private static final int BATCH_ROWS = 2_048;
    private static final int BATCH_BYTES = 4 << 20;

    public record Table(String name, long rows) {}

    public interface Progress {
        void copied(long rows, long total);
    }

    private final Handle source;
    private final Handle target;
    private final Progress progress;
    private final List<Table> tables;
    private final long total;
    private long copied;

    private Transfer(Handle source, Handle target, Progress progress) {
        this.source = source;
        this.target = target;
        this.progress = progress;
        // In the order of their creation, in which a table follows those that it refers to.
        tables = source.select("""
                        select name from sqlite_schema
                        where type = 'table' and name not like 'sqlite%' and name <> ? order by rowid
                        """, Migrations.HISTORY).mapTo(String.class).list().stream()
                .map(name -> new Table(name, count(source, name)))
                .toList();
        total = tables.stream().mapToLong(Table::rows).sum();
    }

    /** @param beforeCommit runs once the copy is whole and counted; if it throws, nothing is copied */
    public static List<Table> run(Sqlite from, Postgres to, Progress progress, Runnable beforeCommit) {
        Migrations.apply(to, "--to");
        try (Handle source = Database.jdbi(from.unpooled()).open();
                Handle target = Database.jdbi(to.unpooled()).open()) {
            Transfer transfer = new Transfer(source, target, progress);
            target.useTransaction(unused -> {
                transfer.copyAll();
                beforeCommit.run();
            });
            return transfer.tables;
        } catch (JdbiException e) {
            throw new IllegalStateException(
                    "The copy failed: " + Throwables.getRootCause(e).getMessage(), e);
        }
    }

    private void copyAll() {
        target.execute("set local synchronous_commit = on; set local statement_timeout = 0");
        // Also keeps a node from starting on the database until the copy is whole.
        target.execute("lock table installation");
        if (count(target, "installation where key_check is not null") > 0) {
            throw new IllegalStateException("--to: this database has an installation in it. Give a new, empty one.");
        }
        // The migrations put the starter rows in, and the source has its own.
        target.execute("truncate " + tables.stream().map(Table::name).collect(Collectors.joining(", ")));
        for (Table table : tables) {
            copy(table.name());
            long arrived = count(target, table.name());
            if (arrived != table.rows()) {
                throw new IllegalStateException("The table %s has %s rows, but %s arrived. Nothing was moved."
                        .formatted(table.name(), table.rows(), arrived));
            }
            target.execute("analyze " + table.name());
        }
        advanceSequences();
    }

    private void copy(String table) {
        Bulk.Insert insert = new Bulk.Insert(table, columnsOf(table));
        try (Statement select = source.getConnection().createStatement();
                ResultSet rows = select.executeQuery("select " + insert.names() + " from " + table)) {
            for (var batch = nextBatch(rows, insert.columns());
                    !batch.isEmpty();
                    batch = nextBatch(rows, insert.columns())) {
                new PostgresBulk().insert(target, insert, batch);
                copied += batch.size();
                progress.copied(copied, total);
            }
        } catch (SQLException e) {
            throw new Rows.Failed(e);
        }
    }

    private List<Bulk.Column> columnsOf(String table) {
        return target.select("""
                        select column_name, udt_name from information_schema.columns
                        where table_schema = current_schema and table_name = ?
                        """, table)
                .map((row, context) -> new Bulk.Column(row.getString(1), row.getString(2)))
                .list();
    }

    private static List<@Nullable Object[]> nextBatch(ResultSet rows, List<Bulk.Column> columns) throws SQLException {
        List<@Nullable Object[]> batch = new ArrayList<>();
        long bytes = 0;
        while (batch.size() < BATCH_ROWS && bytes < BATCH_BYTES && rows.next()) {
            @Nullable Object[] row = new Object[columns.size()];
            for (int i = 0; i < row.length; i++) {
                row[i] = value(rows, i + 1, columns.get(i).type());
                bytes += row[i] instanceof byte[] blob ? blob.length : row[i] instanceof String s ? s.length() : 0;
            }
            batch.add(row);
        }
        return batch;
    }

    private static @Nullable Object value(ResultSet row, int column, String type) throws SQLException {
        Object value = switch (type) {
            case "bool" -> row.getBoolean(column);
            case "int8" -> row.getLong(column);
            case "int4" -> row.getInt(column);
            // SQLite's driver gives null for an empty one.
            case "bytea" -> requireNonNullElse(row.getBytes(column), new byte[0]);
            default -> row.getString(column);
        };
        return row.wasNull() ? null : value;
    }

    /** New rows must be numbered above the copied ones. */
    private void advanceSequences() {
        target.execute("""
                select setval('number_blocks', (max(seq + fanout) / increment_by + 1) * increment_by)
                from events, pg_sequences where schemaname = current_schema and sequencename = 'number_blocks'
                group by increment_by
                """);
        target.select("""
                        select format('select setval(pg_get_serial_sequence(%1$L, %2$L), max(%2$I)) from %1$I',
                            table_name, column_name)
                        from information_schema.columns where table_schema = current_schema and is_identity = 'YES'
                        """).mapTo(String.class).list().forEach(target::execute);
    }

    private static long count(Handle handle, String rows) {
        return handle.select("select count(*) from " + rows).mapTo(long.class).one();
    }
}
