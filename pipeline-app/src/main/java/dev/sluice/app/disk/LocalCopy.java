package dev.sluice.app.disk;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.function.Predicate;
import org.slf4j.LoggerFactory;

/** A folder that holds only what can be read again from Kafka. */
public final class LocalCopy {
    public interface Opener<T> {
        T open(Path folder) throws IOException;
    }

    private LocalCopy() {}

    /** What the folder holds, if it can be read and is still of use. Otherwise it is erased, and opened empty. */
    public static <T extends Closeable> T open(Path folder, Opener<T> opener, Predicate<T> usable) throws IOException {
        T kept = null;
        try {
            kept = opener.open(folder);
            if (usable.test(kept)) {
                return kept;
            }
        } catch (IOException | UncheckedIOException e) {
            LoggerFactory.getLogger(LocalCopy.class).warn("{} is damaged, and is built anew from Kafka", folder);
        }
        if (kept != null) {
            kept.close();
        }
        Disk.erase(folder);
        return opener.open(folder);
    }
}
