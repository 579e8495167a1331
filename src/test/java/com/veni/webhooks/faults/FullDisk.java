package com.veni.webhooks.faults;

import com.veni.webhooks.testing.Postgres;
import java.sql.SQLException;
import java.util.List;

/**
 * Makes a running process's writes fail, through its soft limit on the size of files. Unlike a small file system,
 * that needs no privilege; the error is EFBIG in place of ENOSPC.
 */
final class FullDisk {
    private FullDisk() {}

    /** No byte past this offset can be written in any file, whatever the file's size. */
    static void limit(long pid, long bytes) {
        Commands.run(prlimit(pid, String.valueOf(bytes)));
    }

    static void lift(long pid) {
        Commands.run(prlimit(pid, "unlimited"));
    }

    /** Leaves no room to any process of the server, until it is started again. */
    static void underPostgres(Postgres.Db database) throws SQLException {
        ProcessHandle server = serverOf(database);
        // Children inherit the limit from now on, so only those that are there already need their own.
        limitPostgres(server);
        server.children().forEach(child -> {
            try {
                limitPostgres(child);
            } catch (IllegalStateException e) {
                if (child.isAlive() && child.info().command().isPresent()) {
                    throw e;
                }
            }
        });
    }

    private static ProcessHandle serverOf(Postgres.Db database) throws SQLException {
        try (var connection = database.connect();
                var statement = connection.createStatement();
                var row = statement.executeQuery("select pg_backend_pid()")) {
            row.next();
            return ProcessHandle.of(row.getLong(1))
                    .flatMap(ProcessHandle::parent)
                    .orElseThrow();
        }
    }

    private static void limitPostgres(ProcessHandle process) {
        Commands.run(Postgres.asItsUser(prlimit(process.pid(), "0")));
    }

    private static List<String> prlimit(long pid, String bytes) {
        return List.of("prlimit", "--pid=" + pid, "--fsize=" + bytes + ":");
    }
}
