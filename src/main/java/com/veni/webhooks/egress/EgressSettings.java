package com.veni.webhooks.egress;

import com.veni.webhooks.core.AddressRange;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The operator's choices for outgoing requests. Each {@code check} method throws an {@link IllegalArgumentException}
 * with a one-line message.
 *
 * @param allowedRanges CIDR ranges that are exempt from the address guard
 * @param dnsServers {@code ip} or {@code ip:port} each; none means the system's
 * @param trustCa a PEM file of authorities that are trusted besides the system's
 * @param proxy {@code http://[user:password@]host:port}
 */
public record EgressSettings(
        List<String> allowedRanges,
        boolean allowHttp,
        List<String> dnsServers,
        @Nullable Path trustCa,
        @Nullable String proxy) {

    public static void checkRange(String range) {
        AddressRange.parse(range);
    }

    public static void checkDnsServer(String server) {
        DnsLookup.parseServer(server);
    }

    public static void checkProxy(String url) {
        Proxy.parse(url);
    }

    public static void checkTrustCa(Path pemFile) {
        ServerTrust.readAuthorities(pemFile);
    }

    @Override
    public String toString() {
        return "EgressSettings[hidden]";
    }
}
