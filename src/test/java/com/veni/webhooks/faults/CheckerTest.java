package com.veni.webhooks.faults;

import static org.assertj.core.api.Assertions.assertThat;

import com.veni.webhooks.faults.Checker.Breach;
import com.veni.webhooks.faults.Endpoint.Kind;
import com.veni.webhooks.faults.Evidence.Accepted;
import com.veni.webhooks.faults.Evidence.Arrival;
import com.veni.webhooks.faults.Evidence.Entry;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.junit.jupiter.api.Test;

/** Each breach is planted in the evidence of a clean round, and must be found and named. */
class CheckerTest {
    private static final Endpoint PLAIN = new Endpoint(0, Kind.PLAIN);
    private static final Endpoint ORDERED = new Endpoint(1, Kind.ORDERED);
    private static final Endpoint NONE = new Endpoint(2, Kind.AT_MOST_ONCE);
    private static final Restaurant RESTAURANT = new Restaurant("r", List.of(PLAIN, ORDERED, NONE));

    private final Evidence evidence =
            new Evidence(new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>());

    /** Events 1 and 2 share a key. Event n arrives at the time 10n, and is answered 2 later. */
    CheckerTest() {
        for (int event = 1; event <= 3; event++) {
            var ids = new ArrayList<UUID>();
            for (Endpoint endpoint : RESTAURANT.endpoints()) {
                ids.add(id(event, endpoint));
                arrive(event, endpoint, 10L * event);
                record(event, endpoint, "delivered", 1);
            }
            evidence.accepted().add(new Accepted(new Event(event, RESTAURANT, event < 3 ? "a" : "b"), ids, 0));
        }
    }

    @Test
    void aCleanRoundPasses() {
        assertThat(breaches()).isEmpty();
        assertThat(Checker.check(evidence).deliveries()).isEqualTo(9);
    }

    @Test
    void aDeliveryThatOnlyTheHistoryClaimsIsLost() {
        forgetArrival(2, PLAIN);

        assertThat(breaches()).containsExactly(Breach.LOST);
    }

    @Test
    void anEventThatLeftNoTraceIsLostEvenOnNone() {
        forgetArrival(2, NONE);
        evidence.history().removeIf(entry -> entry.id().equals(id(2, NONE)));

        assertThat(breaches()).containsExactly(Breach.LOST);
    }

    @Test
    void aRefusedRequestIsNoDelivery() {
        forgetArrival(2, PLAIN);
        evidence.arrivals().add(new Arrival(2, PLAIN, id(2, PLAIN), false, true, 20, 22));

        assertThat(breaches()).containsExactly(Breach.LOST);
    }

    @Test
    void anUnfinishedDeliveryIsStuck() {
        record(2, PLAIN, "delivering", 0);

        assertThat(breaches()).containsExactly(Breach.STUCK);
    }

    @Test
    void aRepeatOnNoneIsFound() {
        arrive(2, NONE, 50);
        record(2, NONE, "delivered", 2);

        assertThat(breaches()).containsExactly(Breach.REPEATED_ON_NONE);
    }

    @Test
    void elsewhereARepeatIsAllowedIfItIsOnRecord() {
        arrive(2, PLAIN, 50);
        assertThat(breaches()).containsExactly(Breach.WRONG_HISTORY);

        record(2, PLAIN, "delivered", 2);
        assertThat(breaches()).isEmpty();
        assertThat(Checker.check(evidence).repeats()).isEqualTo(1);
    }

    @Test
    void onlyNoneMayEndWithAnUnknownOutcome() {
        forgetArrival(2, NONE);
        record(2, NONE, "outcome_unknown", 1);
        assertThat(breaches()).isEmpty();
        assertThat(Checker.check(evidence).unknownUnsent()).isEqualTo(1);

        record(2, PLAIN, "outcome_unknown", 1);
        assertThat(breaches()).containsExactly(Breach.WRONG_HISTORY);
    }

    @Test
    void anEventThatIsStoredTwiceHasASecondId() {
        evidence.history().add(new Entry(2, PLAIN, new UUID(9, 9), "delivered", 1));

        assertThat(breaches()).containsExactly(Breach.SECOND_ID);
    }

    @Test
    void anIdOtherThanThePublishersAnswerIsASecondId() {
        Accepted first = evidence.accepted().remove(0);
        evidence.accepted().add(new Accepted(first.event(), List.of(new UUID(9, 9)), 0));

        assertThat(breaches()).containsExactly(Breach.SECOND_ID);
    }

    @Test
    void anEventThatOvertakesOneOfItsKeyIsOutOfOrder() {
        forgetArrival(2, ORDERED);
        arrive(2, ORDERED, 5);

        assertThat(breaches()).containsExactly(Breach.OUT_OF_ORDER);
    }

    @Test
    void soIsOneThatDoesNotWaitForTheAnswerToTheOneBefore() {
        forgetArrival(2, ORDERED);
        arrive(2, ORDERED, 11);

        assertThat(breaches()).containsExactly(Breach.OUT_OF_ORDER);
    }

    @Test
    void anotherKeyMayOvertake() {
        forgetArrival(3, ORDERED);
        arrive(3, ORDERED, 5);

        assertThat(breaches()).isEmpty();
    }

    @Test
    void aDisabledSubscriptionABadRequestAndAStrayEventAreFound() {
        evidence.disabled().add(PLAIN);
        forgetArrival(2, PLAIN);
        evidence.arrivals().add(new Arrival(2, PLAIN, id(2, PLAIN), true, false, 20, 22));
        arrive(4, PLAIN, 40);

        assertThat(breaches()).containsExactly(Breach.HEALTHY_DISABLED, Breach.UNSOUND, Breach.NEVER_PUBLISHED);
    }

    private Set<Breach> breaches() {
        return Checker.check(evidence).breaches().keySet();
    }

    private void arrive(int event, Endpoint endpoint, long at) {
        evidence.arrivals().add(new Arrival(event, endpoint, id(event, endpoint), true, true, at, at + 2));
    }

    private void forgetArrival(int event, Endpoint endpoint) {
        evidence.arrivals().removeIf(arrival -> arrival.id().equals(id(event, endpoint)));
    }

    private void record(int event, Endpoint endpoint, String state, int attempts) {
        evidence.history().removeIf(entry -> entry.id().equals(id(event, endpoint)));
        evidence.history().add(new Entry(event, endpoint, id(event, endpoint), state, attempts));
    }

    private static UUID id(int event, Endpoint endpoint) {
        return new UUID(event, endpoint.number());
    }
}
