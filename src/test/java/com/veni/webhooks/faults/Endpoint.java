package com.veni.webhooks.faults;

import java.util.List;

/** One subscription of a round, and the receiver behind it. */
record Endpoint(int number, Kind kind) {
    @SuppressWarnings("ImmutableEnumChecker") // List.of
    enum Kind {
        PLAIN(0),
        /** Slow enough that every fault finds attempts in flight. */
        SLOW(150),
        FLAKY(0),
        ORDERED(5, "'ordered':true"),
        ORDERED_FLAKY(0, "'ordered':true"),
        /** Disabled now and then, and enabled with a replay. */
        ORDERED_SWITCHED(0, "'ordered':true"),
        AT_MOST_ONCE(50, "'retry_profile':'none'"),
        DEAD(0, "'disable_after':0");

        final int answerMillis;
        private final List<String> fields;

        Kind(int answerMillis, String... fields) {
            this.answerMillis = answerMillis;
            this.fields = List.of(fields);
        }

        String[] fields() {
            return fields.toArray(String[]::new);
        }

        boolean ordered() {
            return this == ORDERED || this == ORDERED_FLAKY || this == ORDERED_SWITCHED;
        }

        /** Whether the receiver refuses this event the first time. */
        boolean stumblesOver(int event) {
            return (this == FLAKY || this == ORDERED_FLAKY) && event % 13 == 0;
        }

        boolean mustArrive() {
            return this != AT_MOST_ONCE && this != DEAD;
        }
    }
}
