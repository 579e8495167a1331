import com.github.kagkarlsson.scheduler.Scheduler;
import com.github.kagkarlsson.scheduler.task.FailureHandler.ExponentialBackoffFailureHandler;
import com.github.kagkarlsson.scheduler.task.FailureHandler.MaxRetriesFailureHandler;
import com.github.kagkarlsson.scheduler.task.TaskInstance;
import com.github.kagkarlsson.scheduler.task.helper.OneTimeTask;
import com.github.kagkarlsson.scheduler.task.helper.Tasks;
import com.zaxxer.hikari.HikariDataSource;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import javax.sql.DataSource;

/** db-scheduler on PostgreSQL (found through the PG* variables): one one-time task per delivery. */
public final class Sender {
    private static final int MAX_RETRIES = 9;
    private static final String SCHEMA = """
      create table scheduled_tasks (
        task_name text not null,
        task_instance text not null,
        task_data bytea,
        execution_time timestamptz not null,
        picked boolean not null,
        picked_by text,
        last_success timestamptz,
        last_failure timestamptz,
        consecutive_failures int,
        last_heartbeat timestamptz,
        version bigint not null,
        priority smallint,
        primary key (task_name, task_instance));
      create index on scheduled_tasks (execution_time);
      create index on scheduled_tasks (last_heartbeat);
      """;

    public static void main(String[] args) throws SQLException {
        System.setProperty("org.slf4j.simpleLogger.defaultLogLevel", "error");
        int threads = setting("CONCURRENCY", 100);
        Front front = new Front(threads);

        OneTimeTask<byte[]> task = Tasks.oneTime("deliver", byte[].class)
                .onFailure(new MaxRetriesFailureHandler<>(
                        MAX_RETRIES, new ExponentialBackoffFailureHandler<>(Duration.ofSeconds(5), 2)))
                .execute((instance, context) -> front.deliver(instance.getId().split("/")[1], instance.getData()));
        Scheduler scheduler = Scheduler.create(database(), task)
                .threads(threads)
                .pollUsingLockAndFetch(1.0, 4.0)
                .pollingInterval(Duration.ofMillis(100))
                .enableImmediateExecution()
                .build();
        scheduler.start();

        Consumer<List<Front.Job>> write = jobs -> {
            List<TaskInstance<?>> instances = new ArrayList<>();
            jobs.forEach(job -> instances.add(task.instance(UUID.randomUUID() + "/" + job.webhook(), job.body())));
            scheduler.scheduleBatch(instances, Instant.now());
        };
        front.serve(setting("PORT", 8080), setting("GROUP_COMMIT", 1) == 0 ? write : new GroupCommit<>(write));
    }

    private static DataSource database() throws SQLException {
        HikariDataSource pool = new HikariDataSource();
        pool.setJdbcUrl("jdbc:postgresql://%s:%s/%s?reWriteBatchedInserts=true"
                .formatted(System.getenv("PGHOST"), System.getenv("PGPORT"), System.getenv("PGDATABASE")));
        pool.setUsername(System.getenv("PGUSER"));
        pool.setMaximumPoolSize(setting("POOL", 24));
        try (var connection = pool.getConnection();
                var statement = connection.createStatement()) {
            statement.execute(SCHEMA);
        }
        return pool;
    }

    private static int setting(String name, int fallback) {
        String value = System.getenv(name);
        return value == null ? fallback : Integer.parseInt(value);
    }
}
