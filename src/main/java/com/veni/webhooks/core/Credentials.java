package com.veni.webhooks.core;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a receiver asks of us besides the signature. Stored encrypted, and never shown or logged. */
public record Credentials(
        List<Header> headers,
        @Nullable OAuth2 oauth2,
        @Nullable ClientCertificate clientCertificate) {
    public static final Credentials NONE = new Credentials(List.of(), null, null);

    public record OAuth2(
            String tokenUrl,
            String clientId,
            String clientSecret,
            @Nullable String scope) {
        @Override
        public String toString() {
            return "OAuth2[hidden]";
        }
    }

    /** Both parts are PEM text. */
    public record ClientCertificate(String certificate, String privateKey) {
        @Override
        public String toString() {
            return "ClientCertificate[hidden]";
        }
    }
}
