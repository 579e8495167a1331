package com.veni.webhooks.cli.client;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that pick deliveries, for listing and for replay alike. */
final class Selection {
    @Option(names = "--since", paramLabel = "TIME", converter = Moment.class, description = Moment.FORMS)
    private @Nullable String since;

    @Option(names = "--until", paramLabel = "TIME", converter = Moment.class, description = "Written like --since.")
    private @Nullable String until;

    @Option(names = "--event", paramLabel = "NAME", description = "Only this event.")
    private @Nullable String event;

    Fields fields() {
        return new Fields().with("since", since).with("until", until).with("event", event);
    }
}
