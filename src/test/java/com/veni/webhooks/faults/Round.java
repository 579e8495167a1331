package com.veni.webhooks.faults;

import com.veni.webhooks.testing.Eventually;
import com.veni.webhooks.testing.Unchecked;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Real processes under load and faults, then calm, then the check. Its logs go to {@code target/faults}. */
final class Round {
    private final Plan plan;
    private final WayIn wayIn;
    private final Site site;
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final CompletableFuture<Void> firstFailure = new CompletableFuture<>();
    private final Queue<String> diary = new ConcurrentLinkedQueue<>();

    private Round(Plan plan, WayIn wayIn, Site site) {
        this.plan = plan;
        this.wayIn = wayIn;
        this.site = site;
    }

    static Report run(Plan plan, WayIn wayIn) {
        try (wayIn;
                var site = new Site(plan)) {
            var round = new Round(plan, wayIn, site);
            try {
                return round.play();
            } finally {
                round.end();
            }
        }
    }

    private Report play() {
        wayIn.configure(site.installation);
        await(site.nodes.stream().map(node -> begin(node::start)));
        site.subscribe();
        long startedAt = System.nanoTime();
        var load = new Load(plan);
        var nodes = site.nodes.stream().map(node -> node.api).toList();
        var publishers = IntStream.range(0, Load.PUBLISHERS)
                .mapToObj(number -> begin(() -> load.publish(number, wayIn.publisher(number, nodes))))
                .toList();
        var random = new Random(plan.seed());
        List<Fault> faults = deal(random);
        await(IntStream.range(0, faults.size()).mapToObj(turn -> {
            Duration wait = plan.length().multipliedBy(turn + 1).dividedBy(faults.size() + 1);
            return inject(faults.get(turn), wait, new Random(random.nextLong()));
        }));
        load.faultsAreOver();
        await(publishers.stream());
        note("the load has ended");
        var accepted = load.accepted();
        settle(accepted);
        Duration took = Duration.ofNanos(System.nanoTime() - startedAt);
        note("settled");
        await(site.nodes.stream().map(node -> begin(node::awaitReady)));
        var evidence = new Evidence(
                accepted,
                site.receivers.arrivals(),
                Restaurant.ENDPOINTS.parallelStream()
                        .flatMap(endpoint -> site.history(endpoint).stream())
                        .toList(),
                Restaurant.ENDPOINTS.stream().filter(site::isDisabled).toList());
        note("the history is read");
        var verdict = Checker.check(evidence);
        note("the longest waits were " + verdict.longestWaits());
        return new Report(plan, faults.stream().map(Fault::name).toList(), took, evidence, verdict);
    }

    /** Each kind as often as any other, in a shuffled order. */
    private List<Fault> deal(Random random) {
        var kinds = new ArrayList<>(Faults.on(plan.database()));
        kinds.addAll(wayIn.faults());
        int count = plan.faults() == 0 ? kinds.size() : plan.faults();
        var dealt = new ArrayList<Fault>();
        while (dealt.size() < count) {
            Collections.shuffle(kinds, random);
            dealt.addAll(kinds);
        }
        return dealt.subList(0, count);
    }

    private CompletableFuture<Void> inject(Fault fault, Duration wait, Random random) {
        return begin(() -> {
            Eventually.pause(wait);
            note(fault.name() + " is due");
            fault.action().run(site, random);
            note(fault.name() + " is over");
        });
    }

    /** Waits for as long as the service makes progress. What is missing after that is for the checker to name. */
    private void settle(List<Evidence.Accepted> accepted) {
        long expected = accepted.stream()
                .flatMap(it -> it.event().restaurant().endpoints().stream())
                .filter(endpoint -> endpoint.kind().mustArrive())
                .count();
        long seen = -1;
        long deadline = 0;
        // Twice in a row, since a delivery can change its status between the questions.
        for (int calm = 0; calm < 2; ) {
            if (site.receivers.count() > seen) {
                seen = site.receivers.count();
                deadline = System.nanoTime() + Eventually.PATIENCE.toNanos();
            } else if (System.nanoTime() - deadline > 0) {
                return;
            }
            calm = site.receivers.taken() >= expected && !site.hasUnfinished() ? calm + 1 : 0;
            Eventually.pause(Duration.ofMillis(200));
        }
    }

    private CompletableFuture<Void> begin(Unchecked.Action work) {
        return CompletableFuture.runAsync(() -> Unchecked.run(work), threads).whenComplete((done, failure) -> {
            if (failure != null) {
                firstFailure.completeExceptionally(failure);
            }
        });
    }

    private void await(Stream<CompletableFuture<Void>> work) {
        CompletableFuture.anyOf(firstFailure, CompletableFuture.allOf(work.toArray(CompletableFuture<?>[]::new)))
                .join();
    }

    private void note(String what) {
        diary.add(Instant.now() + " " + what);
    }

    private void end() {
        threads.shutdownNow();
        Unchecked.run(() -> {
            var unused = threads.awaitTermination(10, TimeUnit.SECONDS);
            String name = plan.database() + "-" + wayIn.getClass().getSimpleName();
            Path folder = Files.createDirectories(Path.of("target", "faults", name.toLowerCase(Locale.ROOT)));
            Files.write(folder.resolve("faults.log"), diary);
            for (int i = 0; i < site.nodes.size(); i++) {
                Files.writeString(
                        folder.resolve("node" + i + ".log"), site.nodes.get(i).log());
            }
            if (site.postgres != null) {
                Files.writeString(folder.resolve("postgres.log"), site.postgres.log());
            }
        });
    }
}
