package com.veni.webhooks.testing;

import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.Executors;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

public final class Together {
    private Together() {}

    /** Runs the call on that many threads, all starting together. Each is given its number. */
    public static <T> List<T> together(int count, IntFunction<T> call) {
        var start = new CyclicBarrier(count);
        List<Callable<T>> tasks = IntStream.range(0, count)
                .<Callable<T>>mapToObj(number -> () -> {
                    start.await();
                    return call.apply(number);
                })
                .toList();
        var threads = Executors.newFixedThreadPool(count);
        try {
            return Unchecked.get(() -> threads.invokeAll(tasks)).stream()
                    .map(result -> Unchecked.get(result::get))
                    .toList();
        } finally {
            threads.shutdown();
        }
    }
}
