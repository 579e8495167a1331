package com.veni.webhooks.cli;

import com.veni.webhooks.core.CannotStart;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The folder for the SQLite file and the generated keys. Only its owner can read what is made in it. */
final class DataFolder implements AutoCloseable {
    static final String DATABASE = "veni.db";
    static final String ADMIN_TOKEN = "admin-token";
    static final String ENCRYPTION_KEY = "encryption-key";

    private final Path path;
    private @Nullable FileChannel lock;

    DataFolder(Path path) {
        this.path = path.toAbsolutePath().normalize();
    }

    Path file(String name) {
        return path.resolve(name);
    }

    /** Takes the folder for this process, and returns the database's file. */
    Path takeDatabase() {
        try {
            lock = FileChannel.open(created("lock"), StandardOpenOption.WRITE);
            if (lock.tryLock() == null) {
                throw inUse();
            }
            // SQLite gives its journal the permissions of the database's file.
            return created(DATABASE);
        } catch (OverlappingFileLockException e) {
            throw inUse();
        } catch (IOException e) {
            throw unusable(e);
        }
    }

    /** The text in the file, which is first made if it is not there. */
    String secret(String name, Supplier<String> generate) {
        try {
            if (!Files.exists(file(name))) {
                // Whole and on disk before anything is encrypted with it.
                Path draft = created(name + "." + ProcessHandle.current().pid() + ".new");
                Files.writeString(
                        draft, generate.get() + "\n", StandardOpenOption.TRUNCATE_EXISTING, StandardOpenOption.SYNC);
                Files.move(draft, file(name), StandardCopyOption.ATOMIC_MOVE);
                try (FileChannel folder = FileChannel.open(path)) {
                    folder.force(true);
                }
            }
            return Files.readString(file(name)).strip();
        } catch (IOException e) {
            throw unusable(e);
        }
    }

    private Path created(String name) throws IOException {
        if (!Files.isDirectory(path)) {
            Files.createDirectories(path, permissions("rwx------"));
        }
        return Files.exists(file(name)) ? file(name) : Files.createFile(file(name), permissions("rw-------"));
    }

    private static FileAttribute<?> permissions(String text) {
        return PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(text));
    }

    private CannotStart inUse() {
        return new CannotStart("VENI_DATA_DIR: another process is using " + path
                + ". Stop it, or use PostgreSQL for more than one node.");
    }

    private CannotStart unusable(IOException cause) {
        return new CannotStart("VENI_DATA_DIR: " + path + " cannot be used: " + cause);
    }

    @Override
    public void close() {
        try {
            if (lock != null) {
                lock.close();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
