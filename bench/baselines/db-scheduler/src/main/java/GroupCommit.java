import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.function.Consumer;

/** Items that arrive while one write is running share the next write. Callers wait for theirs. */
final class GroupCommit<T> implements Consumer<List<T>> {
    private final Consumer<List<T>> write;
    private final Executor writer = Executors.newSingleThreadExecutor();
    private final List<T> waiting = new ArrayList<>();
    private CompletableFuture<Void> next;

    GroupCommit(Consumer<List<T>> write) {
        this.write = write;
    }

    @Override
    public void accept(List<T> items) {
        add(items).join();
    }

    private synchronized CompletableFuture<Void> add(List<T> items) {
        if (waiting.isEmpty()) next = CompletableFuture.runAsync(() -> write.accept(take()), writer);
        waiting.addAll(items);
        return next;
    }

    private synchronized List<T> take() {
        List<T> items = List.copyOf(waiting);
        waiting.clear();
        return items;
    }
}
