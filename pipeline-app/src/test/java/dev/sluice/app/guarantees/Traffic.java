package dev.sluice.app.guarantees;

import dev.sluice.app.guarantees.Job.Kind;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Numbered inputs as a pure function of a seed, so that a checker need not remember what was sent.
 *
 * @param trouble the share of requests that may wait or be held
 * @param replayable how many of the first requests fail only until the contracts are mended
 */
record Traffic(long seed, double trouble, int replayable) {
    private static final List<Kind> EASY = List.of(Kind.CLEAN, Kind.CLEAN, Kind.FENCED, Kind.SLOPPY);
    private static final List<Kind> HARD = List.of(
            Kind.YAML,
            Kind.YAML,
            Kind.YAML,
            Kind.FRAMED,
            Kind.CUT_OFF,
            Kind.OVER_LIMIT,
            Kind.NEEDS_APPROVAL,
            Kind.NO_EVENT,
            Kind.NO_CONTRACT);

    Traffic(long seed, double trouble) {
        this(seed, trouble, 0);
    }

    /** One input in ten resends a request: one of the last few, or one from long before. */
    Job input(int number) {
        SplittableRandom random = random(-1L - number);
        int back = random.nextInt(10) > 0 ? 0 : 1 + random.nextInt(random.nextBoolean() ? 20 : 10_000);
        return job(back > number ? number : number - back);
    }

    Job job(int number) {
        SplittableRandom random = random(number);
        if (number < replayable) {
            return new Job(
                    number,
                    random.nextBoolean() ? Kind.TOO_STRICT : Kind.TOO_EARLY,
                    "v1",
                    1 + random.nextInt(Job.MAX_AMOUNT));
        }
        List<Kind> kinds = random.nextDouble() < trouble ? HARD : EASY;
        Kind kind = kinds.get(random.nextInt(kinds.size()));
        int amount = 1 + random.nextInt(Job.MAX_AMOUNT - 1) + (kind == Kind.OVER_LIMIT ? Job.MAX_AMOUNT : 0);
        return new Job(number, kind, random.nextInt(5) == 0 ? "v2" : "v1", amount);
    }

    private SplittableRandom random(long number) {
        return new SplittableRandom((seed << 32) + number);
    }
}
