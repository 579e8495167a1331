package com.veni.webhooks.store.sql;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** Runs bulk statements on the writer's connection, and keeps them compiled: compiling costs as much as ten rows. */
final class SqliteBulk implements Bulk.Runner {
    /** Rows that share a statement share its open cursors. */
    private static final int[] ROWS_PER_INSERT = {16, 4, 1};

    private record Shape(Bulk bulk, int rows) {}

    private final Map<Shape, PreparedStatement> compiled = new HashMap<>();
    private @Nullable Connection connection;

    @Override
    public void insert(Handle handle, Bulk.Insert insert, List<@Nullable Object[]> rows) throws SQLException {
        int done = 0;
        for (int size : ROWS_PER_INSERT) {
            for (; done + size <= rows.size(); done += size) {
                PreparedStatement statement = compiled(handle, insert, size);
                for (int i = 0; i < size; i++) {
                    Rows.bind(statement, i * insert.columns().size(), rows.get(done + i));
                }
                statement.executeUpdate();
            }
        }
    }

    @Override
    public BitSet update(Handle handle, Bulk.Update update, List<@Nullable Object[]> rows) throws SQLException {
        int[] counts = Rows.batch(compiled(handle, update, 1), rows);
        BitSet changed = new BitSet(counts.length);
        for (int i = 0; i < counts.length; i++) {
            changed.set(i, counts[i] > 0);
        }
        return changed;
    }

    @Override
    public <T> List<T> select(Handle handle, Bulk.Select select, List<@Nullable Object[]> rows, Rows.Reader<T> reader)
            throws SQLException {
        PreparedStatement statement = compiled(handle, select, 1);
        List<T> found = new ArrayList<>();
        for (Object[] row : rows) {
            Rows.bind(statement, 0, row);
            found.addAll(Rows.read(statement, reader));
        }
        return found;
    }

    private PreparedStatement compiled(Handle handle, Bulk bulk, int rows) throws SQLException {
        // The pool closes what was prepared through it. The driver closes these with their connection.
        Connection current = handle.getConnection().unwrap(Connection.class);
        if (!current.equals(connection)) {
            compiled.clear();
            connection = current;
        }
        Shape shape = new Shape(bulk, rows);
        PreparedStatement statement = compiled.get(shape);
        if (statement == null) {
            statement = current.prepareStatement(sql(bulk, rows));
            compiled.put(shape, statement);
        }
        return statement;
    }

    private static String sql(Bulk bulk, int rows) {
        if (bulk instanceof Bulk.Insert insert) {
            String row =
                    "(" + String.join(", ", Collections.nCopies(insert.columns().size(), "?")) + ")";
            // A failure undoes the whole transaction anyway, so the statement needs no journal of its own.
            return "insert or fail into %s (%s) values %s"
                    .formatted(insert.table(), insert.names(), String.join(", ", Collections.nCopies(rows, row)));
        }
        String sql = bulk instanceof Bulk.Update update
                ? "update or fail %s as d set %s where d.%s = ?1 and %s"
                        .formatted(
                                update.table(),
                                update.set(),
                                update.columns().get(0).name(),
                                update.condition())
                : ((Bulk.Select) bulk).query();
        for (int i = 0; i < bulk.columns().size(); i++) {
            sql = sql.replaceAll("\\br\\." + bulk.columns().get(i).name() + "\\b", "?" + (i + 1));
        }
        return sql;
    }
}
