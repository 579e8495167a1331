package com.veni.webhooks.store.sql;

import static java.util.stream.Collectors.joining;

import java.sql.SQLException;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/**
 * A statement that runs for each of many rows. It is written once, and each dialect runs it in its own quickest way.
 * Its SQL calls the row's values {@code r.name}.
 */
public sealed interface Bulk {
    /** @param type as PostgreSQL names it: int8, int4, bool, text or bytea */
    record Column(String name, String type) {}

    List<Column> columns();

    record Insert(String table, List<Column> columns) implements Bulk {}

    /** Changes the row {@code d} whose primary key is in the first column, if it also meets the condition. */
    record Update(String table, String set, String condition, List<Column> columns) implements Bulk {}

    record Select(String query, List<Column> columns) implements Bulk {}

    /** From a list such as {@code "seq int8, name text"}. */
    static List<Column> columns(String list) {
        return Stream.of(list.split(",", -1))
                .map(column -> column.strip().split(" ", -1))
                .map(words -> new Column(words[0], words[1]))
                .toList();
    }

    default String names() {
        return columns().stream().map(Column::name).collect(joining(", "));
    }

    /** One database's way to run these. The lists of rows are not empty. */
    interface Runner {
        void insert(Handle handle, Insert insert, List<@Nullable Object[]> rows) throws SQLException;

        /** Returns the positions of the rows that changed something. */
        BitSet update(Handle handle, Update update, List<@Nullable Object[]> rows) throws SQLException;

        /** Returns what the query found for each row, one after another. */
        <T> List<T> select(Handle handle, Select select, List<@Nullable Object[]> rows, Rows.Reader<T> reader)
                throws SQLException;
    }
}
