package com.veni.webhooks.store.queue;

import com.veni.webhooks.store.sql.Rows;
import java.util.List;
import java.util.stream.IntStream;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** Puts deliveries back in the queue for a fresh run of their profile. */
public final class Requeue {
    private static final String UPDATE = """
            update deliveries set status = 'pending', due_at = ?, changed_at = ?, step = 0, fence = fence + 1,
                exposure = case when exposure = 0 then 0 else 1 end, exhausted_reason = null
            where seq = ? and
            """;

    private Requeue() {}

    public static boolean one(Handle handle, long seq, long now) {
        return handle.execute(UPDATE + "status not in ('pending', 'delivering')", now, now, seq) == 1;
    }

    static int deadLetters(Handle handle, List<Long> seqs, long now) {
        List<@Nullable Object[]> rows =
                seqs.stream().map(seq -> Rows.row(Due.BACKGROUND, now, seq)).toList();
        return IntStream.of(Rows.batch(handle, UPDATE + "exhausted_reason is not null", rows))
                .sum();
    }
}
