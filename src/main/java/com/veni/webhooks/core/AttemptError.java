package com.veni.webhooks.core;

/** Why an attempt failed. The lower-case name is the {@code error} of the API. */
public enum AttemptError {
    HTTP_STATUS(Fault.RECEIVER),
    REDIRECT(Fault.RECEIVER),
    TIMEOUT(Fault.RECEIVER),
    CONNECTION_FAILED(Fault.RECEIVER),
    CONNECTION_CLOSED(Fault.RECEIVER),
    INVALID_RESPONSE(Fault.RECEIVER),
    NAME_NOT_FOUND(Fault.RECEIVER),
    BLOCKED_ADDRESS(Fault.RECEIVER),
    CERTIFICATE_EXPIRED(Fault.RECEIVER),
    CERTIFICATE_WRONG_NAME(Fault.RECEIVER),
    CERTIFICATE_UNTRUSTED(Fault.RECEIVER),
    CERTIFICATE_CHAIN_INCOMPLETE(Fault.RECEIVER),
    TLS_FAILED(Fault.RECEIVER),
    TOKEN_REFUSED(Fault.RECEIVER),
    DNS_UNAVAILABLE(Fault.INTERNAL),
    PROXY_UNAVAILABLE(Fault.INTERNAL),
    NO_LOCAL_SOCKET(Fault.INTERNAL),
    AUTHORIZER_UNAVAILABLE(Fault.INTERNAL),
    SECRET_UNREADABLE(Fault.INTERNAL),
    INTERRUPTED(Fault.INTERNAL),
    INTERNAL_ERROR(Fault.INTERNAL);

    public enum Fault {
        RECEIVER,
        INTERNAL
    }

    public final Fault fault;

    AttemptError(Fault fault) {
        this.fault = fault;
    }
}
