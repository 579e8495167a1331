package com.veni.webhooks.api;

import static java.util.Objects.requireNonNull;

import com.veni.webhooks.core.Limits;
import com.veni.webhooks.core.Refusal;
import io.vertx.core.Context;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** Reads request bodies, each within its limit and all together within a budget. Lives on the event loop. */
final class RequestBodies {
    /** Past this, a body that was refused is no longer read to its end for the sake of the reply. */
    private static final long MOST_DISCARDED = 4L * Limits.BATCH_BYTES;

    private final long budget;
    private long held;

    RequestBodies(long budget) {
        this.budget = budget;
    }

    /** For the operator and the publishers. A body is in memory about four times before its events are stored. */
    static RequestBodies shareOfHeap() {
        return new RequestBodies(Math.max(
                Limits.BATCH_BYTES + (4 << 20),
                Math.min(256 << 20, Runtime.getRuntime().maxMemory() / 12)));
    }

    /** The bytes count against the budget until the work on them has ended. */
    <T> CompletableFuture<T> read(HttpServerRequest request, int limit, Function<byte[], CompletableFuture<T>> work) {
        Reading reading = new Reading(request, limit);
        String length = request.getHeader(HttpHeaders.CONTENT_LENGTH);
        if (length != null && Long.parseLong(length) > limit) {
            reading.refuse(tooLarge(limit));
        } else if (request.headers().contains(HttpHeaders.EXPECT, HttpHeaders.CONTINUE, true)) {
            request.response().writeContinue();
        }
        if (request.isEnded()) {
            reading.end();
        } else {
            request.handler(reading::add)
                    .endHandler(nothing -> reading.end())
                    .exceptionHandler(lost -> reading.refuse(cutOff()))
                    .resume();
        }
        Context context = requireNonNull(Vertx.currentContext());
        return reading.body.thenCompose(work).whenComplete((result, failure) -> {
            if (Context.isOnEventLoopThread()) {
                held -= reading.counted;
            } else {
                context.runOnContext(nothing -> held -= reading.counted);
            }
        });
    }

    private final class Reading {
        final CompletableFuture<byte[]> body = new CompletableFuture<>();
        final HttpServerRequest request;
        final int limit;
        final List<Buffer> chunks = new ArrayList<>(1);
        long seen;
        int counted;

        Reading(HttpServerRequest request, int limit) {
            this.request = request;
            this.limit = limit;
        }

        void add(Buffer chunk) {
            seen += chunk.length();
            if (seen > MOST_DISCARDED) {
                request.connection().close();
            } else if (seen > limit) {
                refuse(tooLarge(limit));
            } else if (held + chunk.length() > budget) {
                refuse(Refusal.of(
                        Refusal.Kind.UNAVAILABLE, "Too many large requests are under way. Try again shortly."));
            } else if (!body.isDone()) {
                chunks.add(chunk);
                counted += chunk.length();
                held += chunk.length();
            }
        }

        void end() {
            if (!body.isDone()) {
                byte[] bytes = new byte[counted];
                int at = 0;
                for (Buffer chunk : chunks) {
                    chunk.getBytes(bytes, at);
                    at += chunk.length();
                }
                chunks.clear();
                body.complete(bytes);
            }
        }

        void refuse(Refusal refusal) {
            chunks.clear();
            body.completeExceptionally(refusal);
        }
    }

    private static Refusal tooLarge(int limit) {
        return Refusal.of(Refusal.Kind.TOO_LARGE, "This request may have %s bytes. Send less.", limit);
    }

    private static Refusal cutOff() {
        return Refusal.of(Refusal.Kind.MALFORMED, "The request ended before its body did. Send it again.");
    }
}
