package dev.sluice.app.runtime;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.sluice.app.cli.CommandFailure;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;

/** The folder of one running instance. The system drops its lock when the process ends, however it ends. */
public final class DataDirectory implements AutoCloseable {
    /** Changes when a release can no longer use the folder of the one before. */
    private static final String FORMAT = "1";

    private final Path root;
    private final FileChannel lock;
    private final String memberId;

    private DataDirectory(Path root, FileChannel lock, String memberId) {
        this.memberId = memberId;
        this.root = root;
        this.lock = lock;
    }

    static DataDirectory lock(Path directory) {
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
            if (!note(root.resolve("format"), FORMAT).equals(FORMAT)) {
                lock.close();
                throw CommandFailure.usage(root + " was written by another release of Sluice: this one reads format "
                        + FORMAT + ". Run that release, or give another --data-dir.");
            }
            return new DataDirectory(
                    root, lock, note(root.resolve("member"), UUID.randomUUID().toString()));
        } catch (IOException e) {
            throw CommandFailure.usage("cannot keep data in " + root
                    + ", which is not a folder that Sluice may write to. Give another --data-dir.");
        }
    }

    /** What the file says, once it has been written. It is empty only where a crash cut its writing short. */
    private static String note(Path file, String ifNew) throws IOException {
        if (!Files.exists(file) || Files.size(file) == 0) {
            Files.writeString(file, ifNew + "\n");
        }
        return Files.readString(file).strip();
    }

    /** The name of this folder's instance in the consumer group. The lock keeps two processes from using it at once. */
    String memberId() {
        return memberId;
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
