package com.veni.webhooks.store.sql;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.uuid.impl.UUIDUtil;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.JdbiException;
import org.jspecify.annotations.Nullable;

/** Plain JDBC for statements that run many times, and the readers for nullable columns. */
public final class Rows {
    private Rows() {}

    public interface Reader<T> {
        T read(ResultSet row) throws SQLException;
    }

    static final class Failed extends JdbiException {
        Failed(SQLException cause) {
            // The driver's batch error quotes the values; the error behind it does not.
            super("a statement failed", requireNonNullElse(cause.getNextException(), cause));
        }
    }

    /** The parameters of one run of a statement. */
    public static @Nullable Object[] row(@Nullable Object... values) {
        return values;
    }

    /** Runs the statement for each row, in one round trip, and returns how many rows each run changed. */
    public static int[] batch(Handle handle, String sql, List<@Nullable Object[]> rows) {
        if (rows.isEmpty()) {
            return new int[0];
        }
        try (PreparedStatement statement = handle.getConnection().prepareStatement(sql)) {
            return batch(statement, rows);
        } catch (SQLException e) {
            throw new Failed(e);
        }
    }

    static int[] batch(PreparedStatement statement, List<@Nullable Object[]> rows) throws SQLException {
        for (Object[] row : rows) {
            bind(statement, 0, row);
            statement.addBatch();
        }
        return statement.executeBatch();
    }

    static void bind(PreparedStatement statement, int after, @Nullable Object[] values) throws SQLException {
        for (int i = 0; i < values.length; i++) {
            statement.setObject(after + i + 1, values[i]);
        }
    }

    public static <T> List<T> read(PreparedStatement statement, Reader<T> reader) throws SQLException {
        List<T> rows = new ArrayList<>();
        try (ResultSet found = statement.executeQuery()) {
            while (found.next()) {
                rows.add(reader.read(found));
            }
        }
        return rows;
    }

    public static byte[] bytes(UUID id) {
        return UUIDUtil.asByteArray(id);
    }

    public static UUID id(ResultSet row, String column) throws SQLException {
        return UUIDUtil.uuid(row.getBytes(column));
    }

    public static @Nullable Long nullableLong(ResultSet row, String column) throws SQLException {
        long value = row.getLong(column);
        return row.wasNull() ? null : value;
    }

    public static <E extends Enum<E>> E constant(ResultSet row, String column, Class<E> type) throws SQLException {
        return requireNonNull(nullableConstant(row, column, type));
    }

    public static <E extends Enum<E>> @Nullable E nullableConstant(ResultSet row, String column, Class<E> type)
            throws SQLException {
        String text = row.getString(column);
        return text == null ? null : Enum.valueOf(type, text.toUpperCase(Locale.ROOT));
    }
}
