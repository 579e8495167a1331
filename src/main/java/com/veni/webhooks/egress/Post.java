package com.veni.webhooks.egress;

import com.veni.webhooks.core.Credentials;
import com.veni.webhooks.core.Header;
import com.veni.webhooks.core.ReceiverUrl;
import java.time.Duration;
import java.util.List;

/**
 * One request to a receiver.
 *
 * @param headers ours and the subscription's own, already checked; Host, Content-Length and an OAuth2 token are added
 * @param timeout for the whole exchange: name, token, connection, request and answer
 * @param atMostOnce whether a repeat would do harm, so that the request is never sent twice
 * @param owner keeps one owner's tokens and TLS connections apart from another's
 */
@SuppressWarnings("ArrayRecordComponent") // copying the body would cost more than it protects
public record Post(
        ReceiverUrl url,
        List<Header> headers,
        byte[] body,
        Duration timeout,
        boolean atMostOnce,
        long owner,
        Credentials credentials) {}
