package com.veni.webhooks.cli.client;

import com.veni.webhooks.cli.terminal.Failure;
import com.veni.webhooks.core.Limits;
import java.util.stream.Stream;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** Reads a list, page after page. */
final class Pages {
    @Option(names = "--limit", paramLabel = "N", description = "The newest N only; 0 for all. Default: 50.")
    private long limit = 50;

    void print(Remote remote, String path, Fields query, String... columns) {
        if (limit < 0) {
            throw Failure.usage("--limit takes a whole number from 0.");
        }
        Reader reader = new Reader(remote.api(), path, query, limit == 0 ? Long.MAX_VALUE : limit);
        Stream<JsonNode> pages = Stream.iterate(reader.page(), page -> !page.isMissingNode(), unused -> reader.page());
        remote.out.table(pages.flatMap(page -> page.path("items").valueStream()), columns);
        if (reader.more && reader.wanted <= 0) {
            remote.out.remark("There are more than these " + limit + "; --limit 0 lists all.");
        }
    }

    private static final class Reader {
        private final ApiClient api;
        private final String path;
        private final Fields query;
        private long wanted;
        private boolean more = true;

        Reader(ApiClient api, String path, Fields query, long wanted) {
            this.api = api;
            this.path = path;
            this.query = query;
            this.wanted = wanted;
        }

        /** Missing once the list or the limit has run out. */
        JsonNode page() {
            if (!more || wanted <= 0) {
                return MissingNode.getInstance();
            }
            query.with("limit", Math.min(wanted, Limits.PAGE));
            JsonNode page = api.call("GET", Routes.withQuery(path, query.json));
            wanted -= page.path("items").size();
            more = page.hasNonNull("next_cursor");
            query.with("cursor", page.get("next_cursor"));
            return page;
        }
    }
}
