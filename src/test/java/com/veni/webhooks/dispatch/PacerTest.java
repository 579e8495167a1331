package com.veni.webhooks.dispatch;

import static org.assertj.core.api.Assertions.assertThat;

import io.vertx.core.Vertx;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PacerTest {
    private final Vertx vertx = Vertx.vertx();
    private final Loop loop = new Loop(vertx.getOrCreateContext().exceptionHandler(expected -> {}));
    private final Pacer pacer = new Pacer(loop);

    @AfterEach
    void close() {
        vertx.close().await();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 128, 129, 5000})
    void everySendRunsOnceAndInOrderThoughSomeFailAndOthersJoinMeanwhile(int count) throws Exception {
        List<Integer> ran = new ArrayList<>();
        var done = new CompletableFuture<List<Integer>>();

        loop.execute(() -> IntStream.range(0, count)
                .forEach(n -> pacer.add(() -> {
                    ran.add(n);
                    pacer.add(() -> {
                        ran.add(count + n);
                        if (n == count - 1) {
                            done.complete(ran);
                        }
                    });
                    if (n % 50 == 0) {
                        throw new IllegalStateException();
                    }
                })));

        assertThat(done.get(1, TimeUnit.MINUTES))
                .isEqualTo(IntStream.range(0, 2 * count).boxed().toList());
    }
}
