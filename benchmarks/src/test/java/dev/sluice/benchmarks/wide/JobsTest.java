package dev.sluice.benchmarks.wide;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JobsTest {
    @Test
    void everyInputEndsAsItsJobExpects(@TempDir Path folder) throws IOException {
        assertThat(Jobs.in(folder)).isNotEmpty().allSatisfy(job -> {
            assertThat(job.sluice()).as(job.name()).isNotEmpty().allMatch(BooleanSupplier::getAsBoolean);
            assertThat(job.plain()).as(job.name()).allMatch(BooleanSupplier::getAsBoolean);
        });
    }
}
