package com.veni.webhooks.portal;

import com.veni.webhooks.core.Refusal;
import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerResponse;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** Writes one answer, with the headers that every page has. */
final class Responder {
    /** The style sheets draw their icons from data URLs. */
    private static final String POLICY =
            "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:;"
                    + " connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'";

    private static final TemplateEngine TEMPLATES = TemplateEngine.createPrecompiled(ContentType.Html);
    private static final CompletableFuture<Boolean> SENT = CompletableFuture.completedFuture(true);

    private final HttpServerResponse response;
    private final Visit visit;
    private final Executor workers;

    Responder(HttpServerResponse response, Visit visit, Executor workers) {
        this.response = response;
        this.visit = visit;
        this.workers = workers;
        response.putHeader("Content-Security-Policy", POLICY)
                .putHeader("X-Content-Type-Options", "nosniff")
                .putHeader("Referrer-Policy", "same-origin")
                .putHeader(HttpHeaders.CACHE_CONTROL, "no-store");
    }

    CompletableFuture<Boolean> send(Answer answer) {
        if (answer instanceof Answer.Later later) {
            return later.answer().thenComposeAsync(this::send, workers);
        }
        if (answer instanceof Answer.Html html) {
            return render(visit.status(), html);
        }
        if (answer instanceof Answer.Download file) {
            String first = file.chunks().get();
            response.setChunked(true)
                    .putHeader(HttpHeaders.CONTENT_TYPE, file.type())
                    .putHeader(HttpHeaders.CONTENT_DISPOSITION, "attachment; filename=\"" + file.name() + "\"");
            CompletableFuture<Boolean> ended = new CompletableFuture<>();
            stream(first, file, ended);
            return ended;
        }
        // A script would follow a redirect itself, and put the other page into this one.
        String url = ((Answer.Redirect) answer).url();
        boolean script = visit.browser.polls();
        response.setStatusCode(script ? 204 : 303)
                .putHeader(script ? "HX-Redirect" : "Location", url)
                .end();
        return SENT;
    }

    /** Reads a part only when the last has been taken, so a slow client holds neither memory nor a worker. */
    private void stream(@Nullable String chunk, Answer.Download file, CompletableFuture<Boolean> ended) {
        if (chunk == null) {
            response.end();
            ended.complete(true);
            return;
        }
        response.write(chunk)
                .onFailure(clientLeft -> ended.complete(false))
                .onSuccess(written -> workers.execute(() -> {
                    try {
                        stream(file.chunks().get(), file, ended);
                    } catch (RuntimeException e) {
                        ended.completeExceptionally(e);
                    }
                }));
    }

    /** @param refusal null for a bug of ours */
    CompletableFuture<Boolean> fail(@Nullable Refusal refusal) {
        if (response.headWritten()) {
            // Half a file must not pass for the whole.
            response.reset();
            return SENT;
        }
        if (refusal != null) {
            visit.refuse(refusal);
        }
        int status = refusal == null ? 500 : refusal.kind().status;
        return render(status, new Answer.Html("problem", status));
    }

    private CompletableFuture<Boolean> render(int status, Answer.Html html) {
        StringOutput page = new StringOutput();
        TEMPLATES.render(
                html.template() + ".jte",
                html.model() == null ? Map.of("v", visit) : Map.of("v", visit, "page", html.model()),
                page);
        if (status == 429 || status == 503) {
            response.putHeader(HttpHeaders.RETRY_AFTER, visit.signedIn() ? "1" : "60");
        }
        response.setStatusCode(status)
                .putHeader(HttpHeaders.CONTENT_TYPE, "text/html; charset=utf-8")
                .end(page.toString());
        return SENT;
    }
}
