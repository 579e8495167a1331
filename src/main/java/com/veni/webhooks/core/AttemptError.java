package com.veni.webhooks.core;

import org.jspecify.annotations.Nullable;

/**
 * Why an attempt failed. The lower-case name is the {@code error} of the API.
 *
 * <p>An attempt's {@code detail} is only the particular (a date, a name, a Location), so that it fits a sentence in any
 * language. In each text below, the brackets hold the words that go with it.
 */
public enum AttemptError {
    HTTP_STATUS(
            Fault.RECEIVER,
            "The receiver answered with a status other than 2xx[ (%s)]. Look in its log for the cause."),
    REDIRECT(
            Fault.RECEIVER,
            "The receiver answered with a redirect[ to %s]. Redirects are not followed: save the final address as the URL."),
    TIMEOUT(
            Fault.RECEIVER,
            "The receiver did not answer in time[ (%s)]. Check that it is reachable, and have it answer before it does slow work."),
    CONNECTION_FAILED(
            Fault.RECEIVER,
            "No connection could be made[ to %s]. Check that the server is running and that its firewall lets us in."),
    CONNECTION_CLOSED(
            Fault.RECEIVER,
            "The receiver closed the connection without an answer[ (%s)]. Look in its log for a crash or a restart."),
    INVALID_RESPONSE(
            Fault.RECEIVER, "The answer was not HTTP[ (%s)]. Check the port, and whether the URL should be https."),
    NAME_NOT_FOUND(Fault.RECEIVER, "The name[ %s] has no address in DNS. Check its spelling and its DNS record."),
    BLOCKED_ADDRESS(
            Fault.RECEIVER,
            "The URL leads to an address that is not allowed[ (%s)]. Use an https URL whose name has only public addresses."),
    CERTIFICATE_EXPIRED(Fault.RECEIVER, "The certificate expired[ on %s]. Renew it."),
    CERTIFICATE_NOT_YET_VALID(
            Fault.RECEIVER, "The certificate is not valid yet[: it starts on %s]. Install one that is valid today."),
    CERTIFICATE_WRONG_NAME(
            Fault.RECEIVER, "The certificate is for another name[ (%s)]. Install one that covers the name in the URL."),
    CERTIFICATE_UNTRUSTED(
            Fault.RECEIVER,
            "The certificate is self-signed or comes from an unknown authority[ (%s)]. Install one from a public authority."),
    CERTIFICATE_CHAIN_INCOMPLETE(
            Fault.RECEIVER,
            "The server did not send the intermediate certificate[ of %s]. Install the full chain (often fullchain.pem);"
                    + " if the issuer is a private authority, use a public one."),
    TLS_FAILED(
            Fault.RECEIVER,
            "No secure connection could be agreed[ (%s)]. Check that the port speaks TLS 1.2 or later,"
                    + " and whether it asks for a client certificate."),
    TOKEN_REFUSED(
            Fault.RECEIVER, "No OAuth2 token could be had[ (%s)]. Check the token URL, the client id and the secret."),
    DNS_UNAVAILABLE(Fault.INTERNAL, "Our DNS servers gave no answer[ for %s]."),
    PROXY_UNAVAILABLE(Fault.INTERNAL, "Our outgoing proxy could not be used[ (%s)]."),
    NO_LOCAL_SOCKET(Fault.INTERNAL, "Our server could not open a connection[ (%s)]."),
    AUTHORIZER_UNAVAILABLE(Fault.INTERNAL, "Our authorization check could not be made[ (%s)]."),
    SECRET_UNREADABLE(Fault.INTERNAL, "We could not read the subscription's stored secrets[ (%s)]."),
    INTERRUPTED(Fault.INTERNAL, "Our service stopped during the attempt[ (%s)]."),
    INTERNAL_ERROR(Fault.INTERNAL, "Something went wrong in our service[ (%s)].");

    public enum Fault {
        RECEIVER,
        INTERNAL
    }

    public final Fault fault;
    private final String text;

    AttemptError(Fault fault, String text) {
        this.fault = fault;
        this.text = fault == Fault.INTERNAL ? text + " This does not count against the receiver." : text;
    }

    /** What happened and how to mend it, in English that a restaurant's technician can act on. */
    public String explain(@Nullable String detail) {
        return fill(text, detail);
    }

    /** What translations are keyed by. */
    public String template() {
        return text;
    }

    /** Puts the particular into a template, or into a translation of one. */
    public static String fill(String text, @Nullable String detail) {
        int open = text.indexOf('[');
        int close = text.indexOf(']');
        String particular =
                detail == null ? "" : text.substring(open + 1, close).replace("%s", detail);
        return text.substring(0, open) + particular + text.substring(close + 1);
    }
}
