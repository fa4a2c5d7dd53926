package dev.sluice.app.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Times are hours from the start. */
class StateDatesTest {
    private static final Instant START = Instant.parse("2027-01-01T00:00:00Z");
    private static final String TASK = "1_0";

    @TempDir
    Path state;

    private int now;
    private StateDates dates;

    @BeforeEach
    void aTaskHasTwoStoresOnDiskAndAnEmptyOne() throws IOException {
        write("items/1.sst", 0);
        write("attempts/1.sst", 0);
        write("empty/LOG", 0);
        Files.setLastModifiedTime(state.resolve(TASK), at(-5));
        dates = new StateDates(state, () -> at(now).toInstant());
        now = 1;
        dates.update(Set.of(TASK, "9_9"));
    }

    @Test
    void aFolderIsAsOldAsTheStoreThatWasFlushedLongestAgo() throws IOException {
        write("items/2.sst", 20);
        write("attempts/2.sst", 18);
        write("attempts/LOG", 21);
        assertThat(dateAfterUpdate(Set.of(TASK))).isEqualTo(at(18));
    }

    @Test
    void aFlushFromBeforeTheTaskRanCountsForNothing() throws IOException {
        write("items/2.sst", 20);
        assertThat(dateAfterUpdate(Set.of(TASK))).isEqualTo(at(-5));
    }

    @Test
    void norDoesOneWhileItWasAwayOrCatchingUp() throws IOException {
        write("items/2.sst", 20);
        write("attempts/2.sst", 20);
        assertThat(dateAfterUpdate(Set.of())).isEqualTo(at(-5));
        assertThat(dateAfterUpdate(Set.of(TASK))).isEqualTo(at(-5));
    }

    private FileTime dateAfterUpdate(Set<String> running) throws IOException {
        now = 22;
        dates.update(running);
        return Files.getLastModifiedTime(state.resolve(TASK));
    }

    private void write(String name, int hour) throws IOException {
        Path file = state.resolve(TASK).resolve("rocksdb").resolve(name);
        Files.createDirectories(file.getParent());
        Files.setLastModifiedTime(Files.createFile(file), at(hour));
    }

    private static FileTime at(int hour) {
        return FileTime.from(START.plus(Duration.ofHours(hour)));
    }
}
