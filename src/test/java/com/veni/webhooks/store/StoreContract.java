package com.veni.webhooks.store;

import static com.veni.webhooks.core.Futures.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.veni.webhooks.core.AttemptError;
import com.veni.webhooks.core.CannotStart;
import com.veni.webhooks.core.Exchange;
import com.veni.webhooks.core.Page;
import com.veni.webhooks.core.Refusal;
import com.veni.webhooks.core.delivery.Delivery;
import com.veni.webhooks.core.delivery.DeliveryFilter;
import com.veni.webhooks.core.delivery.ExhaustedReason;
import com.veni.webhooks.core.delivery.Job;
import com.veni.webhooks.core.delivery.Replay;
import com.veni.webhooks.core.delivery.Status;
import com.veni.webhooks.core.event.RoutedEvent;
import com.veni.webhooks.core.source.Bookmark;
import com.veni.webhooks.core.source.Progress;
import com.veni.webhooks.store.queue.ClaimDue;
import com.veni.webhooks.store.queue.Publish;
import com.veni.webhooks.store.queue.SetAside;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** What the rest of the service relies on, whichever database is behind the store. */
@Execution(ExecutionMode.CONCURRENT)
abstract class StoreContract extends StoreFixture {
    @Test
    void whatWasStoredIsThereAfterARestartAndLaterEventsComeAfterIt() {
        String data = "{\"z\":9007199254740993, \"a\":\"a\\u0000b İğş😀\"}";
        RoutedEvent event = RoutedEvent.of(request(data, null), List.of(subscription), List.of(), NOW);
        UUID before = publish(event).get(0);

        reopen();
        UUID after = publish(event()).get(0);

        assertThat(store.directory().subscription(subscription.id()).settings()).isEqualTo(subscription.settings());
        List<Job> jobs = claim(5, NOW);
        assertThat(ids(jobs)).containsExactly(before, after);
        assertThat(jobs.get(0).event().data()).isEqualTo(event.request().data());
        assertThat(store.history().event(event.id()).orElseThrow().deliveries())
                .extracting(Delivery::id)
                .containsExactly(before);
    }

    @Test
    void aNewerSchemaIsRefused() throws SQLException {
        try (var connection = database().unpooled().getConnection();
                var statement = connection.createStatement()) {
            statement.execute("""
                    insert into schema_history (installed_rank, version, description, type, script, checksum,
                        installed_by, execution_time, success)
                    values (999, '999', 'later', 'SQL', 'V999__later.sql', 1, 'test', 0, true)
                    """);
        }

        assertThatThrownBy(() -> new Store(database()))
                .isInstanceOf(CannotStart.class)
                .hasMessageContaining("newer");
    }

    @Test
    void aChangeThatFailsLeavesNothing() {
        long version = store.directory().version();

        assertThatThrownBy(() -> change(change -> {
                    change.save(subscription.asDeleted());
                    throw Refusal.invalid("url", "No.");
                }))
                .hasMessageContaining("No.");

        reopen();
        assertThat(store.directory().version()).isEqualTo(version);
        assertThat(store.directory().subscription(subscription.seq()).active()).isTrue();
    }

    @Test
    void eventsThatWereRoutedBeforeAChangeAreNotStored() {
        long version = store.directory().version();
        subscribe();

        assertThat(await(submit(version, NODE, Set.of(), event()))).isInstanceOf(Publish.Outdated.class);
        assertThat(store.queue().waiting()).isEmpty();
    }

    @Test
    void aKeyGivesItsFirstAnswerUntilItExpiresAndAConflictStoresNothingOfItsRequest() {
        List<UUID> first = publish(once("k", "1", NOW));

        assertThat(publish(once("k", "1", NOW + 999))).isEqualTo(first);
        assertThat(tryPublish(once("other", "1", NOW), once("k", "2", NOW)))
                .isEqualTo(new Publish.KeyReused(List.of(1)));
        assertThat(store.tally().count(Status.PENDING)).isEqualTo(1);
        assertThat(publish(once("other", "3", NOW), once("k", "2", NOW + 1000)))
                .hasSize(2)
                .doesNotContainAnyElementsOf(first);
    }

    @Test
    void aBatchThatFollowsAnOvertakenOneIsNotStoredEvenIfTheWinnerWentAsFar() {
        byte[] place = {1};
        Bookmark start = store.sources().bookmark("topic");
        Bookmark.Move theirs = start.moveTo(place);
        Bookmark.Move theirNext = theirs.to().moveTo(new byte[] {2});
        Bookmark.Move ours = start.moveTo(place);
        var results = new ArrayList<CompletableFuture<Publish.Result>>();

        // Queued while a change holds the writer, so that they share a commit.
        change(change -> Stream.of(theirs, ours, ours.to().moveTo(new byte[] {3}), theirNext)
                .map(move -> new Progress(List.of(move), List.of(), List.of()))
                .map(progress -> new Publish.Request(List.of(event()), progress, Long.MAX_VALUE, NODE, Set.of()))
                .forEach(request -> results.add(store.queue().publish(request))));

        assertThat(results)
                .extracting(result -> result.join() instanceof Publish.Stored)
                .containsExactly(true, false, false, true);
        assertThat(store.tally().count(Status.PENDING)).isEqualTo(2);
        assertThat(store.sources().bookmark("topic").position()).containsExactly(2);
    }

    @Test
    void aBadWriteFailsNoneOfItsNeighbours() {
        RoutedEvent bad = event();
        RoutedEvent broken = new RoutedEvent(null, bad.request(), bad.event(), bad.routes(), List.of());
        var results = new ArrayList<CompletableFuture<Publish.Result>>();

        // Queued while a change holds the writer, so that they share a commit.
        change(change -> Stream.of(event(), broken, event())
                .forEach(event -> results.add(submit(Long.MAX_VALUE, NODE, Set.of(), event))));

        assertThat(results.get(0).join()).isInstanceOf(Publish.Stored.class);
        assertThat(results.get(2).join()).isInstanceOf(Publish.Stored.class);
        assertThat(results.get(1)).isCompletedExceptionally();
        assertThat(store.tally().count(Status.PENDING)).isEqualTo(2);
    }

    @Test
    void onlyTheNodeWithTheLeaseClaims() {
        RoutedEvent own = event();
        RoutedEvent foreign = event();
        UUID ownId = own.routes().get(0).delivery();
        UUID foreignId = foreign.routes().get(0).delivery();

        var claimed = (Publish.Stored) await(submit(Long.MAX_VALUE, NODE, Set.of(ownId), own));
        var unclaimed = (Publish.Stored) await(submit(Long.MAX_VALUE, NODE + 1, Set.of(foreignId), foreign));

        assertThat(ids(claimed.claimed())).containsExactly(ownId);
        assertThat(unclaimed.claimed()).isEmpty();
        assertThat(ask(NODE + 1, 5, NOW, Long.MAX_VALUE).jobs()).isEmpty();
        assertThat(stored(foreignId).status()).isEqualTo(Status.PENDING);
        assertThat(await(store.queue().inFlight())).singleElement().satisfies(found -> {
            assertThat(found.node()).isEqualTo(NODE);
            assertThat(found.job().claim()).isEqualTo(claimed.claimed().get(0).claim());
        });
    }

    @Test
    void claimsTakeTheOldestOnceAndKeepToTheirSlotsAndBytes() {
        List<UUID> ids = publishMany(5);

        assertThat(ids(claim(2, NOW))).isEqualTo(ids.subList(0, 2));
        assertThat(ids(ask(NODE, 5, NOW, 1).jobs())).isEqualTo(ids.subList(2, 3));
        assertThat(ids(claim(5, NOW))).isEqualTo(ids.subList(3, 5));
        assertThat(claim(5, NOW)).isEmpty();
        assertThat(store.tally().count(Status.DELIVERING)).isEqualTo(5);
    }

    @Test
    void aRetryWaitsForItsTime() {
        Job job = inFlight();
        end(job, REFUSED, retryAt(NOW + 500));

        ClaimDue.Found early = ask(NODE, 5, NOW + 499, Long.MAX_VALUE);

        assertThat(early.jobs()).isEmpty();
        assertThat(early.liveDue()).isEqualTo(NOW + 500);
        assertThat(store.queue().waiting()).containsExactly(new DeliveryQueue.Waiting(subscription.seq(), NOW + 500));
        assertThat(claim(5, NOW + 500)).singleElement().satisfies(again -> {
            assertThat(id(again)).isEqualTo(id(job));
            assertThat(again.claim().attemptCount()).isEqualTo(1);
            assertThat(again.claim().step()).isEqualTo(1);
        });
    }

    @Test
    void whenTheClockIsSetBackOnlyTheWaitsThatBeganInTheFutureMove() {
        long back = NOW - 60_000;
        Job earlier = inFlight();
        Job later = inFlight();
        await(submit(earlier, REFUSED, retryAt(NOW + 7), back - 1));
        end(later, REFUSED, retryAt(NOW + 500));
        UUID pending = publish(event()).get(0);

        store.queue().rewind(Clock.fixed(Instant.ofEpochMilli(back), ZoneOffset.UTC));

        assertThat(Stream.of(id(earlier), id(later), pending)
                        .map(id -> stored(id).nextAttemptAt()))
                .containsExactly(NOW + 7, back + 500, back);
    }

    @Test
    void anOutcomeCountsOnceAndNotUnderALaterClaim() {
        Job first = inFlight();
        assertThat(end(first, REFUSED, retryAt(NOW)).applied()).isTrue();
        assertThat(end(first, REFUSED, retryAt(NOW)).applied()).isFalse();
        Job second = claim(1, NOW).get(0);

        assertThat(end(first, REFUSED, EXHAUSTED).applied()).isFalse();

        assertThat(stored(id(first)).status()).isEqualTo(Status.DELIVERING);
        assertThat(store.health().of(subscription).consecutiveFailures()).isEqualTo(1);
        end(second, OK, DELIVERED);
        assertThat(store.history().attempts(stored(id(first))))
                .extracting(attempt -> attempt.exchange().statusCode())
                .containsExactly(500, 200);
    }

    @Test
    void failuresCountInARowAndOursDoNot() {
        end(inFlight(), OK, DELIVERED);
        end(inFlight(), REFUSED, EXHAUSTED);
        end(inFlight(), OK, DELIVERED);
        end(inFlight(), REFUSED, EXHAUSTED);
        end(inFlight(), Exchange.unsent(AttemptError.DNS_UNAVAILABLE, null), EXHAUSTED);

        assertThat(end(inFlight(), REFUSED, EXHAUSTED).failingSince()).isNull();
        assertThat(end(inFlight(), REFUSED, EXHAUSTED).failingSince()).isEqualTo(NOW);
        assertThat(store.health().of(subscription).consecutiveFailures()).isEqualTo(DISABLE_AFTER);
    }

    @Test
    void aKeyHasOneDeliveryUnderWayUntilThatEndsAndHoldsUpNoOther() {
        List<UUID> ids = publish(keyed("a"), keyed("a"), keyed("b"), keyed("a"));

        List<Job> heads = claim(5, NOW);
        assertThat(ids(heads)).containsExactly(ids.get(0), ids.get(2));
        end(heads.get(0), REFUSED, retryAt(NOW + 500));
        assertThat(claim(5, NOW)).isEmpty();
        end(claim(5, NOW + 500).get(0), REFUSED, EXHAUSTED);
        assertThat(ids(claim(5, NOW + 500))).containsExactly(ids.get(1));
    }

    @Test
    void aResentDeliveryRegainsItsPlaceInItsKey() {
        List<UUID> ids = publish(keyed("a"), keyed("a"), keyed("a"));
        end(claim(5, NOW).get(0), REFUSED, EXHAUSTED);
        Job second = claim(5, NOW).get(0);
        Delivery dead = stored(ids.get(0));
        Delivery busy = stored(ids.get(1));

        change(change -> {
            assertThat(change.resend(dead)).isTrue();
            assertThat(change.resend(dead)).isFalse();
            assertThat(change.resend(busy)).isFalse();
        });

        assertThat(claim(5, NOW)).isEmpty();
        end(second, OK, DELIVERED);
        assertThat(ids(claim(5, NOW))).containsExactly(ids.get(0));
    }

    @Test
    void onlyAClosedSubscriptionIsSetAsideAndItsAttemptInFlightIsLeft() {
        Job job = inFlight();
        UUID waiting = publish(event()).get(0);
        assertThat(await(store.queue().setAside(subscription.seq(), NOW))).isEqualTo(SetAside.Result.STILL_OPEN);

        disable();
        UUID later = publish(event()).get(0);

        assertThat(await(store.queue().setAside(subscription.seq(), NOW))).isEqualTo(SetAside.Result.DONE);
        assertThat(Stream.of(waiting, later).map(id -> stored(id).exhaustedReason()))
                .containsOnly(ExhaustedReason.SUBSCRIPTION_DISABLED);
        assertThat(end(job, OK, DELIVERED).applied()).isTrue();
    }

    @Test
    void aLongReplayOutlivesARestartGoesOldestFirstAndYieldsToLiveWork() {
        disable();
        List<UUID> dead = publishMany(1200);
        Replay.Scope scope = Replay.Scope.missedBy(subscription);
        assertThat(store.queue().countDeadLetters(scope)).isEqualTo(1200);
        subscription = subscription.withDisabled(null);
        change(change -> {
            change.save(subscription);
            change.replay(scope, 1200);
        });

        reopen();
        UUID live = publish(event()).get(0);

        assertThat(claim(3, NOW)).as("on an ordered subscription").isEmpty();
        while (!store.queue().openReplays().isEmpty()) {
            store.queue().advance(store.queue().openReplays().get(0), NOW);
        }
        assertThat(store.queue().latestReplay(subscription.seq()).orElseThrow().done())
                .isEqualTo(1200);
        assertThat(ids(claim(3, NOW))).containsExactly(live, dead.get(0), dead.get(1));
    }

    @Test
    void pagesListEachRowOnceNewestFirstThoughAllHaveOneTime() {
        List<UUID> ids = publishMany(7);
        end(claim(2, NOW).get(0), OK, DELIVERED);

        for (Long scope : new Long[] {subscription.seq(), null}) {
            var listed = new ArrayList<UUID>();
            Page.Request next = Page.Request.first(2);
            while (next != null) {
                Page<Delivery> page =
                        store.history().search(scope, new DeliveryFilter(null, null, null, null, null), next);
                page.items().forEach(delivery -> listed.add(0, delivery.id()));
                next = page.nextCursor() == null ? null : new Page.Request(2, Page.Cursor.parse(page.nextCursor()));
            }
            assertThat(listed).isEqualTo(ids);
        }
    }

    @Test
    void aSubscriptionsPagesHoldEveryStatusInOneOrderOverThousandsOfNumbers() {
        List<UUID> ids = publishMany(2500);
        List<Job> jobs = claim(1300, NOW);
        List<Job> delivered =
                jobs.stream().filter(job -> job.claim().seq() % 3 == 0).toList();
        delivered.stream().map(job -> submit(job, OK, DELIVERED, NOW)).toList().forEach(done -> await(done));

        assertThat(listed(null, null)).isEqualTo(ids);
        assertThat(listed(null, "order.created")).isEqualTo(ids);
        assertThat(listed(Status.DELIVERED, "order.created")).isNotEmpty().isEqualTo(ids(delivered));
        assertThat(listed(null, "order.ready")).isEmpty();
    }

    /** Oldest first. */
    private List<UUID> listed(Status status, String event) {
        var filter = new DeliveryFilter(status, event, null, null, null);
        var listed = new ArrayList<UUID>();
        Page.Request next = Page.Request.first(97);
        while (next != null) {
            Page<Delivery> page = store.history().search(subscription.seq(), filter, next);
            page.items().forEach(delivery -> listed.add(0, delivery.id()));
            next = page.nextCursor() == null ? null : new Page.Request(97, Page.Cursor.parse(page.nextCursor()));
        }
        return listed;
    }

    @Test
    void pruningGoesByWhenADeliveryEndedAndTakesTheEventWithItsLast() {
        var other = subscribe();
        RoutedEvent event = RoutedEvent.of(request("{}", null), List.of(subscription, other), List.of(), NOW);
        UUID unfinished = publish(event, event()).get(2);
        await(submit(claim(1, NOW).get(0), OK, DELIVERED, NOW + 10));
        subscription = other;
        await(submit(claim(1, NOW).get(0), REFUSED, EXHAUSTED, NOW + 10));

        assertThat(store.retention().deliveries(Status.DELIVERED, NOW + 9, () -> true))
                .isZero();
        assertThat(store.retention().deliveries(Status.DELIVERED, NOW + 10, () -> true))
                .isEqualTo(1);
        assertThat(store.history().event(event.id())).isPresent();
        assertThat(store.retention().deliveries(Status.EXHAUSTED, NOW + 10, () -> true))
                .isEqualTo(1);
        assertThat(store.history().event(event.id())).isEmpty();
        assertThat(stored(unfinished).status()).isEqualTo(Status.PENDING);
    }

    @Test
    void aLoneNodeGetsEveryPartitionAndKeepsItsLease() {
        store.leases().acquire(NODE, -1L);
        assertThat(store.leases().renew(NODE, false).held()).isTrue();
        store.leases().endExpired();

        assertThat(store.leases().members()).containsExactly(new Leases.Member(NODE, "test", NOW, false, -1L));
    }
}
