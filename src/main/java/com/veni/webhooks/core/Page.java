package com.veni.webhooks.core;

import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Part of a list, newest first. */
public record Page<T>(List<T> items, @Nullable String nextCursor) {

    /** Where a list goes on: after the row with this time and number. */
    public record Cursor(long at, long seq) {
        public static final Cursor START = new Cursor(Long.MAX_VALUE, Long.MAX_VALUE);

        public static Cursor parse(String text) {
            try {
                ByteBuffer bytes = ByteBuffer.wrap(Base64.getUrlDecoder().decode(text));
                if (bytes.remaining() == 2 * Long.BYTES) {
                    return new Cursor(bytes.getLong(), bytes.getLong());
                }
            } catch (IllegalArgumentException e) {
                // Refused below, like text of the wrong length.
            }
            throw Refusal.invalid("cursor", "This is not a cursor. Pass the next_cursor of an earlier page unchanged.");
        }

        public String text() {
            byte[] bytes =
                    ByteBuffer.allocate(2 * Long.BYTES).putLong(at).putLong(seq).array();
            return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
        }
    }

    public record Request(int limit, Cursor after) {
        public static final int DEFAULT_LIMIT = 50;

        public Request {
            if (limit < 1 || limit > Limits.PAGE) {
                throw Refusal.invalid("limit", "Give a whole number from %s to %s.", 1, Limits.PAGE);
            }
        }

        public static Request first(int limit) {
            return new Request(limit, Cursor.START);
        }

        /** One row more than is shown tells whether another page follows. */
        public int rows() {
            return limit + 1;
        }

        public <T> Page<T> of(List<T> rows, Function<T, Cursor> position) {
            return rows.size() <= limit
                    ? new Page<>(rows, null)
                    : new Page<>(
                            rows.subList(0, limit),
                            position.apply(rows.get(limit - 1)).text());
        }
    }

    public <R> Page<R> map(Function<T, R> view) {
        return new Page<>(items.stream().map(view).toList(), nextCursor);
    }
}
