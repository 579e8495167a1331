package com.veni.webhooks.portal;

import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What a request is answered with. */
sealed interface Answer {
    /** @param model the template's parameter {@code page}, if it has one */
    record Html(String template, @Nullable Object model) implements Answer {}

    record Redirect(String url) implements Answer {}

    /** @param chunks each blocks for the next part of the file, which is null after the last */
    record Download(String name, String type, Supplier<@Nullable String> chunks) implements Answer {}

    /** For work that waits without holding a worker. */
    record Later(CompletableFuture<Answer> answer) implements Answer {}

    static Answer page(String template, @Nullable Object model) {
        return new Html(template, model);
    }

    static Answer done(String url, Notice notice) {
        return done(url, notice, 0);
    }

    static Answer done(String url, Notice notice, long count) {
        return new Redirect(url + notice.query(count));
    }
}
