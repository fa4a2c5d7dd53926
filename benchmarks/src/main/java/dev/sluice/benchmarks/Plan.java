package dev.sluice.benchmarks;

import dev.sluice.benchmarks.inputs.Workload;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the comparisons of one run share.
 *
 * @param seeded the generated inputs, which are also the workload unless a corpus was given
 * @param settings Sluice's settings for the runs on Kafka, which every side gets
 */
record Plan(
        Workload workload,
        Workload seeded,
        @Nullable Path peers,
        Effort effort,
        int instances,
        Map<String, String> settings,
        Path scratch) {}
