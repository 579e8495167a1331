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

/** Plain JDBC for the statements that run once per delivery, and the readers for nullable columns. */
public final class Rows {
    private Rows() {}

    public interface Reader<T> {
        T read(ResultSet row) throws SQLException;
    }

    interface Use<T> {
        T apply(PreparedStatement statement) throws SQLException;
    }

    static final class Failed extends JdbiException {
        Failed(SQLException cause) {
            super("a statement failed", cause);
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
        return with(handle, sql, statement -> {
            for (Object[] row : rows) {
                for (int i = 0; i < row.length; i++) {
                    statement.setObject(i + 1, row[i]);
                }
                statement.addBatch();
            }
            return statement.executeBatch();
        });
    }

    static <T> T with(Handle handle, String sql, Use<T> use) {
        try (PreparedStatement statement = handle.getConnection().prepareStatement(sql)) {
            return use.apply(statement);
        } catch (SQLException e) {
            // The driver's batch error quotes the values; the error behind it does not.
            throw new Failed(requireNonNullElse(e.getNextException(), e));
        }
    }

    static <T> List<T> read(PreparedStatement statement, Reader<T> reader) throws SQLException {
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
