package com.veni.webhooks.source;

import com.google.common.primitives.Ints;
import com.veni.webhooks.core.source.Bookmark;
import com.veni.webhooks.service.Sources;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Names the rows that the last round made into events. Each batch has a page of its own, so that none is written twice.
 * The head counts the pages and moves with each, which keeps batches and nodes in line.
 */
final class OutboxBookmark {
    private static final String HEAD = "outbox";

    private final Sources sources;
    private final List<Bookmark> pages = new ArrayList<>();
    private Bookmark head = Bookmark.unread(HEAD);

    OutboxBookmark(Sources sources) {
        this.sources = sources;
    }

    /** Goes back to what is stored. */
    void refresh() {
        Bookmark stored = sources.bookmark(HEAD);
        if (stored.stamp() != head.stamp()) {
            head = stored;
            pages.clear();
        }
    }

    long stamp() {
        return head.stamp();
    }

    List<RowId> rows() {
        int count = head.isUnread() ? 0 : Ints.fromByteArray(head.position());
        return IntStream.range(0, count)
                .mapToObj(number -> RowId.unpack(page(number).position()))
                .flatMap(List::stream)
                .toList();
    }

    /** Makes this the last page. Number 0 begins a round, and so forgets the one before. */
    List<Bookmark.Move> write(int number, List<RowId> rows) {
        Bookmark.Move page = page(number).moveTo(RowId.pack(rows));
        Bookmark.Move count = head.moveTo(Ints.toByteArray(number + 1));
        pages.set(number, page.to());
        head = count.to();
        return List.of(count, page);
    }

    private Bookmark page(int number) {
        while (pages.size() <= number) {
            pages.add(sources.bookmark(HEAD + " page " + pages.size()));
        }
        return pages.get(number);
    }
}
