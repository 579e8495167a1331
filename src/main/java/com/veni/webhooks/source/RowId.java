package com.veni.webhooks.source;

import java.nio.ByteBuffer;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** Names one outbox row for good: ids start again in a re-created table, and tokens do not. */
record RowId(long id, UUID token) {
    private static final int BYTES = 3 * Long.BYTES;

    /** From the first two columns. */
    static RowId of(ResultSet row) throws SQLException {
        return new RowId(row.getLong(1), row.getObject(2, UUID.class));
    }

    static byte[] pack(List<RowId> keys) {
        ByteBuffer packed = ByteBuffer.allocate(keys.size() * BYTES);
        keys.forEach(key -> packed.putLong(key.id)
                .putLong(key.token.getMostSignificantBits())
                .putLong(key.token.getLeastSignificantBits()));
        return packed.array();
    }

    static List<RowId> unpack(byte[] bytes) {
        List<RowId> keys = new ArrayList<>();
        for (ByteBuffer packed = ByteBuffer.wrap(bytes); packed.hasRemaining(); ) {
            keys.add(new RowId(packed.getLong(), new UUID(packed.getLong(), packed.getLong())));
        }
        return keys;
    }
}
