package com.veni.webhooks.store;

import com.veni.webhooks.core.Page;
import com.veni.webhooks.core.registry.AuditEntry;
import com.veni.webhooks.store.sql.Database;
import com.veni.webhooks.store.sql.Rows;
import java.util.List;
import org.jspecify.annotations.Nullable;

public final class AuditReader {
    private record Numbered(long seq, AuditEntry entry) {}

    private final Database database;

    AuditReader(Database database) {
        this.database = database;
    }

    /** Everyone's if {@code owner} is null. */
    public Page<AuditEntry> list(@Nullable Long owner, Page.Request page) {
        String sql = "select * from audit where " + (owner == null ? "" : "owner = " + owner + " and ")
                + "seq < ? order by seq desc limit ?";
        List<Numbered> found =
                database.read(handle -> handle.select(sql, page.after().seq(), page.rows())
                        .map((row, context) -> new Numbered(
                                row.getLong("seq"),
                                new AuditEntry(
                                        row.getLong("at"),
                                        row.getString("actor"),
                                        Rows.nullableLong(row, "owner"),
                                        row.getString("action"),
                                        row.getString("subject"),
                                        row.getString("detail"))))
                        .list());
        return page.of(found, row -> new Page.Cursor(0, row.seq())).map(Numbered::entry);
    }
}
