package dev.sluice.app.demo;

import dev.sluice.events.RawEvent;
import java.time.Duration;
import java.util.List;
import java.util.random.RandomGenerator;

/** A busy caller whose next prompt version turns out worse: the traffic that the alert and the gate are shown on. */
record Release(List<Traffic.Sample> sound, List<Traffic.Sample> faulty) {
    static final String CONTRACT = "code_review";
    static final String VERSION = "v2";
    static final String MODEL = "coder-large";
    static final Traffic.Caller BEFORE = new Traffic.Caller(MODEL, "v8", 0.04);
    static final Traffic.Caller AFTER = new Traffic.Caller(MODEL, "v9", 0.3);

    /** How long the old version runs alone. From then on, each has half of the traffic. */
    static final Duration START = Duration.ofSeconds(30);

    static Release within(Traffic traffic) {
        return new Release(ofContract(traffic.sound()), ofContract(traffic.faulty()));
    }

    boolean isPossible() {
        return !sound.isEmpty() && !faulty.isEmpty();
    }

    RawEvent next(String requestId, boolean started, RandomGenerator random) {
        Traffic.Caller caller = started && random.nextBoolean() ? AFTER : BEFORE;
        return new Traffic(List.of(caller), sound, faulty).next(requestId, random);
    }

    private static List<Traffic.Sample> ofContract(List<Traffic.Sample> samples) {
        return samples.stream()
                .filter(sample ->
                        sample.contract().equals(CONTRACT) && sample.version().equals(VERSION))
                .toList();
    }
}
