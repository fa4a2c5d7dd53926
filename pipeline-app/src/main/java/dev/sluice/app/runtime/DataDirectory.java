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
    /** Changes when a release can no longer use the folder of the one before. */
    private static final String FORMAT = "1";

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
            if (!hasOurFormat(root.resolve("format"))) {
                lock.close();
                throw CommandFailure.usage(root + " was written by another release of Sluice: this one reads format "
                        + FORMAT + ". Run that release, or give another --data-dir.");
            }
            return new DataDirectory(root, lock);
        } catch (IOException e) {
            throw CommandFailure.usage("cannot keep data in " + root
                    + ", which is not a folder that Sluice may write to. Give another --data-dir.");
        }
    }

    /** The file is empty only where a crash cut its writing short. */
    private static boolean hasOurFormat(Path file) throws IOException {
        if (!Files.exists(file) || Files.size(file) == 0) {
            Files.writeString(file, FORMAT + "\n");
        }
        return Files.readString(file).strip().equals(FORMAT);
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
