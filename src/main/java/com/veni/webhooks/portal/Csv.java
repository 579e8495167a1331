package com.veni.webhooks.portal;

import static java.util.Objects.requireNonNullElse;

import com.veni.webhooks.core.Limits;
import com.veni.webhooks.core.Page;
import com.veni.webhooks.core.delivery.Delivery;
import com.veni.webhooks.service.History;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A search's deliveries as a file for Excel, read from the history one page at a time. */
final class Csv {
    /** Without it, Excel does not read the file as UTF-8. */
    private static final String BYTE_ORDER_MARK = "\uFEFF";

    private static final Pattern FORMULA = Pattern.compile("[\\s\\p{Z}\\p{Cf}]*[=+\\-@＝＋－＠]|[\\t\\r\\n]");
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss", Locale.ROOT);

    private final Words w;
    private final Labels labels;
    private final Function<Page.Request, Page<History.Entry>> search;
    private Page.@Nullable Cursor next = Page.Cursor.START;

    private Csv(Visit visit, Function<Page.Request, Page<History.Entry>> search) {
        this.w = visit.words;
        this.labels = visit.labels;
        this.search = search;
    }

    static Answer download(Visit visit, Function<Page.Request, Page<History.Entry>> search) {
        String name = "deliveries-" + visit.words.zoned(visit.words.now).toLocalDate() + ".csv";
        return new Answer.Download(name, "text/csv; charset=utf-8", new Csv(visit, search)::nextChunk);
    }

    private @Nullable String nextChunk() {
        if (next == null) {
            return null;
        }
        String head = next.equals(Page.Cursor.START) ? BYTE_ORDER_MARK + heading() : "";
        Page<History.Entry> page = search.apply(new Page.Request(Limits.PAGE, next));
        next = page.nextCursor() == null ? null : Page.Cursor.parse(page.nextCursor());
        return page.items().stream().map(this::row).collect(Collectors.joining("", head, ""));
    }

    private String heading() {
        return line(
                w.t("Time") + " (" + w.zone + ")",
                w.t("Order reference"),
                w.t("Event"),
                w.t("Status"),
                w.t("Note"),
                w.t("Attempts"),
                w.t("Last change"),
                w.t("Account"),
                w.t("Subscription"),
                w.t("Delivery ID"));
    }

    private String row(History.Entry entry) {
        Delivery delivery = entry.delivery();
        return line(
                TIME.format(w.zoned(delivery.createdAt())),
                requireNonNullElse(delivery.externalRef(), ""),
                delivery.event(),
                labels.status(delivery.status()).text(),
                labels.outlook(delivery),
                Integer.toString(delivery.attemptCount()),
                TIME.format(w.zoned(delivery.changedAt())),
                entry.owner().name(),
                entry.subscription().id().toString(),
                delivery.id().toString());
    }

    private String line(String... cells) {
        return Stream.of(cells)
                .map(Csv::cell)
                .collect(Collectors.joining(String.valueOf(w.language.listSeparator), "", "\r\n"));
    }

    /** Text that a spreadsheet would run is led by an apostrophe. */
    static String cell(String text) {
        return '"' + (FORMULA.matcher(text).lookingAt() ? "'" : "") + text.replace("\"", "\"\"") + '"';
    }
}
