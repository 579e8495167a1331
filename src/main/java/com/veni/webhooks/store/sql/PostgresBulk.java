package com.veni.webhooks.store.sql;

import static java.util.stream.Collectors.joining;

import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.BitSet;
import java.util.List;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** Sends the rows as one array for each column, so that a statement is planned and started once for all of them. */
final class PostgresBulk implements Bulk.Runner {
    @Override
    public void insert(Handle handle, Bulk.Insert insert, List<@Nullable Object[]> rows) throws SQLException {
        // In the select list the arrays are read as they go; as a table they would be copied first.
        String sql = "insert into %s (%s) select %s"
                .formatted(insert.table(), insert.names(), arrays(insert, "unnest(?::%s[])"));
        try (PreparedStatement statement = bound(handle, sql, insert, rows)) {
            statement.executeUpdate();
        }
    }

    @Override
    public BitSet update(Handle handle, Bulk.Update update, List<@Nullable Object[]> rows) throws SQLException {
        // With "=" in place of "between", a plan made while the table was empty could walk all of it.
        String key = update.columns().get(0).name();
        String sql = "update %s d set %s from unnest(%s) with ordinality r (%s, place)"
                        .formatted(update.table(), update.set(), arrays(update, "?::%s[]"), update.names())
                + " where d.%1$s between r.%1$s and r.%1$s and %2$s returning r.place"
                        .formatted(key, update.condition());
        try (PreparedStatement statement = bound(handle, sql, update, rows)) {
            BitSet changed = new BitSet(rows.size());
            Rows.read(statement, row -> row.getInt(1) - 1).forEach(changed::set);
            return changed;
        }
    }

    @Override
    public <T> List<T> select(Handle handle, Bulk.Select select, List<@Nullable Object[]> rows, Rows.Reader<T> reader)
            throws SQLException {
        String sql = "select found.* from unnest(%s) r (%s), lateral (%s) found"
                .formatted(arrays(select, "?::%s[]"), select.names(), select.query());
        try (PreparedStatement statement = bound(handle, sql, select, rows)) {
            return Rows.read(statement, reader);
        }
    }

    private static String arrays(Bulk bulk, String each) {
        return bulk.columns().stream()
                .map(column -> each.replace("%s", column.type()))
                .collect(joining(", "));
    }

    private static PreparedStatement bound(Handle handle, String sql, Bulk bulk, List<@Nullable Object[]> rows)
            throws SQLException {
        PreparedStatement statement = handle.getConnection().prepareStatement(sql);
        for (int column = 0; column < bulk.columns().size(); column++) {
            @Nullable Object[] values = array(bulk.columns().get(column).type(), rows.size());
            for (int row = 0; row < values.length; row++) {
                values[row] = rows.get(row)[column];
            }
            statement.setObject(column + 1, values);
        }
        return statement;
    }

    /** The driver goes by the array's class, and sends each of these in binary. */
    private static @Nullable Object[] array(String type, int size) {
        return switch (type) {
            case "int8" -> new Long[size];
            case "int4" -> new Integer[size];
            case "bool" -> new Boolean[size];
            case "text" -> new String[size];
            case "bytea" -> new byte[size][];
            default -> throw new IllegalArgumentException(type);
        };
    }
}
