package com.veni.webhooks.egress;

import com.veni.webhooks.core.Credentials.ClientCertificate;
import com.veni.webhooks.core.ReceiverUrl;
import org.jspecify.annotations.Nullable;

/**
 * Where a request goes, and as whom. Requests share a connection only if their routes are equal.
 *
 * @param identity null for plain HTTP, whose connections belong to nobody
 */
record Route(
        String host, int port, String authority, @Nullable Identity identity) {
    /** Whose TLS connections and sessions these are. */
    record Identity(long owner, @Nullable ClientCertificate certificate) {}

    static Route to(ReceiverUrl url, long owner, @Nullable ClientCertificate certificate) {
        return new Route(
                url.host(), url.port(), url.authority(), url.https() ? new Identity(owner, certificate) : null);
    }
}
