package dev.sluice.benchmarks.kafka;

import dev.sluice.benchmarks.plain.PlainStreams;
import dev.sluice.benchmarks.process.Programs;

/** A topology that can be measured. */
public enum Side {
    SLUICE,
    TEXTBOOK,
    PASS_THROUGH;

    ProcessBuilder program() {
        return switch (this) {
            case SLUICE -> Programs.sluice("run");
            case TEXTBOOK -> Programs.java(PlainStreams.class, PlainStreams.TEXTBOOK);
            case PASS_THROUGH -> Programs.java(PlainStreams.class, PlainStreams.PASS_THROUGH);
        };
    }

    boolean writesMetrics() {
        return this != PASS_THROUGH;
    }
}
