package com.veni.webhooks.store;

import static java.util.Objects.requireNonNullElse;

import com.veni.webhooks.core.Json;
import com.veni.webhooks.core.Texts;
import com.veni.webhooks.core.registry.ApiKey;
import com.veni.webhooks.core.registry.EventType;
import com.veni.webhooks.core.registry.Owner;
import com.veni.webhooks.core.registry.OwnerKind;
import com.veni.webhooks.core.registry.OwnerRef;
import com.veni.webhooks.core.registry.Subscription;
import com.veni.webhooks.core.registry.SubscriptionSettings;
import com.veni.webhooks.store.sql.Rows;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.Query;
import org.jspecify.annotations.Nullable;

/** Reads the directory's rows that changed after a version, in the order of their changes. */
final class DirectoryRows {
    private DirectoryRows() {}

    private static Query changed(Handle handle, String table, long version) {
        return handle.select("select * from " + table + " where version > ? order by version", version);
    }

    static List<Owner> owners(Handle handle, long version) {
        return changed(handle, "owners", version)
                .map((row, context) -> new Owner(
                        row.getLong("seq"),
                        new OwnerRef(Rows.constant(row, "kind", OwnerKind.class), row.getString("id")),
                        row.getString("name"),
                        row.getBoolean("suspended"),
                        row.getBoolean("deleted"),
                        row.getLong("created_at")))
                .list();
    }

    static List<ApiKey> keys(Handle handle, long version) {
        return changed(handle, "api_keys", version)
                .map((row, context) -> new ApiKey(
                        row.getLong("seq"),
                        Rows.id(row, "id"),
                        row.getLong("owner"),
                        row.getString("hash"),
                        row.getBoolean("revoked"),
                        row.getLong("created_at")))
                .list();
    }

    static List<EventType> types(Handle handle, long version) {
        return changed(handle, "event_types", version)
                .map((row, context) -> new EventType(
                        row.getLong("seq"),
                        row.getString("name"),
                        row.getString("description"),
                        Stream.of(row.getString("audience").split(","))
                                .map(kind -> Texts.constant("audience", OwnerKind.class, kind))
                                .toList(),
                        row.getString("json_schema"),
                        row.getString("example"),
                        row.getBoolean("deleted")))
                .list();
    }

    static List<Subscription> subscriptions(Handle handle, long version) {
        return changed(handle, "subscriptions", version)
                .map((row, context) -> new Subscription(
                        row.getLong("seq"),
                        Rows.id(row, "id"),
                        row.getLong("owner"),
                        row.getLong("created_at"),
                        Json.MAPPER.readValue(row.getString("settings"), SubscriptionSettings.class),
                        new Subscription.Sealed(
                                requireNonNullElse(row.getBytes("secrets"), new byte[0]), row.getBytes("credentials")),
                        disabled(row),
                        row.getBoolean("deleted")))
                .list();
    }

    private static Subscription.@Nullable Disabled disabled(ResultSet row) throws SQLException {
        Subscription.Reason reason = Rows.nullableConstant(row, "disabled_reason", Subscription.Reason.class);
        return reason == null
                ? null
                : new Subscription.Disabled(reason, row.getLong("disabled_at"), row.getLong("failing_since"));
    }
}
