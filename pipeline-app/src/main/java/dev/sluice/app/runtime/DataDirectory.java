package dev.sluice.app.runtime;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.sluice.app.cli.CommandFailure;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;

/** The folder of one running instance. The system drops its lock when the process ends, however it ends. */
public final class DataDirectory implements AutoCloseable {
    private final Path root;
    private final FileChannel lock;

    private DataDirectory(Path root, FileChannel lock) {
        this.root = root;
        this.lock = lock;
    }

    public static DataDirectory lock(Path directory) {
        Path root = directory.toAbsolutePath().normalize();
        try {
            if (!Files.isDirectory(root)) {
                Files.createDirectories(root);
            }
            FileChannel lock = FileChannel.open(root.resolve("lock"), CREATE, WRITE);
            if (lock.tryLock() == null) {
                lock.close();
                throw CommandFailure.usage(
                        "another Sluice is using " + root + ". Stop it, or give this one its own --data-dir.");
            }
            return new DataDirectory(root, lock);
        } catch (IOException e) {
            throw CommandFailure.usage("cannot keep data in " + root
                    + ", which is not a folder that Sluice may write to. Give another --data-dir.");
        }
    }

    public Path root() {
        return root;
    }

    public Path broker() {
        return root.resolve("kafka");
    }

    Path qualityArchive() {
        return root.resolve("quality-archive");
    }

    Path reviewIndex() {
        return root.resolve("review-index");
    }

    /** Stores hold offsets into one cluster's topics, so each cluster has its own. */
    Path state(String clusterId) {
        return root.resolve("state").resolve(clusterId.replaceAll("[^\\w-]", "_"));
    }

    @Override
    public void close() throws IOException {
        lock.close();
    }
}
