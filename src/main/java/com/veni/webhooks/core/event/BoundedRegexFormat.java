package com.veni.webhooks.core.event;

import com.networknt.schema.ExecutionContext;
import com.networknt.schema.SchemaContext;
import com.networknt.schema.dialect.DefaultDialectRegistry;
import com.networknt.schema.dialect.Dialect;
import com.networknt.schema.dialect.DialectRegistry;
import com.networknt.schema.format.RegexFormat;

/** {@code "format": "regex"} is checked by compiling the publisher's text, which must not fill the heap. */
final class BoundedRegexFormat extends RegexFormat {
    private static final int MOST_WRITTEN_OUT = 100_000;

    static final class TooLarge extends RuntimeException {}

    /** The standard dialects, each with this format in the place of its own. */
    static DialectRegistry dialects() {
        DialectRegistry standard = new DefaultDialectRegistry();
        return (id, registry) -> Dialect.builder(standard.getDialect(id, registry))
                .format(new BoundedRegexFormat())
                .build();
    }

    @Override
    public boolean matches(ExecutionContext run, SchemaContext schema, String text) {
        if (Regexes.writtenOut(text) > MOST_WRITTEN_OUT) {
            throw new TooLarge();
        }
        return super.matches(run, schema, text);
    }
}
