package com.veni.webhooks.egress;

import com.veni.webhooks.core.AttemptError;
import com.veni.webhooks.egress.Memo.Timed;
import io.vertx.core.Context;
import io.vertx.core.Future;
import java.net.InetAddress;
import java.time.Duration;
import java.util.List;

/** Finds a name's addresses, or fails with a {@link Failure}. */
interface NameLookup {
    Future<Timed<List<InetAddress>>> addressesOf(String host);

    /** For the operator's own names, which may rely on the system's search domains. */
    static NameLookup ofOperator(Context context, EgressSettings settings) {
        if (!settings.dnsServers().isEmpty()) {
            return new DnsLookup(context, settings.dnsServers());
        }
        return host -> context.executeBlocking(
                        () -> new Timed<>(List.of(InetAddress.getAllByName(host)), Duration.ofSeconds(5)), false)
                .recover(unknown -> Future.failedFuture(new Failure(AttemptError.NAME_NOT_FOUND, host)));
    }
}
