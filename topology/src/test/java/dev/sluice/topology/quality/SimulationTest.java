package dev.sluice.topology.quality;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sluice.topology.quality.Standard.Verdict;
import dev.sluice.topology.stored.Lineage;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class SimulationTest {
    private static final long MINUTE = 60_000;

    private final SplittableRandom random = new SplittableRandom(7);

    /** A third of the invalid responses do not parse, and half go to review. */
    private Sample draw(int total, double valid) {
        int unparsed = 0;
        int invalid = 0;
        int reviewed = 0;
        for (int i = 0; i < total; i++) {
            if (random.nextDouble() >= valid) {
                invalid++;
                unparsed += random.nextInt(3) == 0 ? 1 : 0;
                reviewed += random.nextInt(2);
            }
        }
        return new Sample(total, unparsed, invalid, reviewed);
    }

    /** One group's traffic, looked at every ten seconds as on Kafka. */
    private final class Traffic {
        final Watch watch = new Watch(new Lineage(new ArrayList<>()));
        final List<Watch.Finding> findings = new ArrayList<>();
        long now;

        Traffic minutes(int count, String version, int perMinute, double valid) {
            for (int minute = 0; minute < count; minute++) {
                long window = now;
                Sample sum = Sample.EMPTY;
                for (int look = 0; look < 6; look++) {
                    sum = sum.plus(draw(perMinute * (look + 1) / 6 - perMinute * look / 6, valid));
                    now += MINUTE / 6;
                    if (sum.total() > 0) {
                        watch.record(version, window, sum, now);
                    }
                    findings.addAll(watch.look(now));
                }
            }
            return this;
        }
    }

    private long verdicts(int size, double before, double after, Verdict verdict) {
        return IntStream.range(0, 1000)
                .filter(run -> Standard.GATE.judge(draw(size, before), draw(size, after)) == verdict)
                .count();
    }

    @Test
    void theGateCatchesAFallAndPassesNoise() {
        long caught = verdicts(500, 0.97, 0.90, Verdict.REGRESSION);
        long passed = verdicts(500, 0.97, 0.97, Verdict.NO_WORSE);
        System.out.println("Of 1,000 runs the gate caught " + caught + " falls, and passed " + passed + " equals");

        assertThat(caught).isGreaterThanOrEqualTo(950);
        assertThat(passed).isGreaterThanOrEqualTo(970);
        assertThat(verdicts(500, 0.90, 0.97, Verdict.NO_WORSE)).isGreaterThanOrEqualTo(995);
        assertThat(verdicts(30, 0.97, 0.50, Verdict.TOO_LITTLE_TRAFFIC)).isEqualTo(1000);
    }

    @Test
    void theGateLetsATinyChangeInHugeTrafficPass() {
        Sample baseline = new Sample(5_000_000_000L, 0, 150_000_000, 0);

        assertThat(Standard.GATE.judge(baseline, new Sample(5_000_000_000L, 0, 155_000_000, 0)))
                .isEqualTo(Verdict.NO_WORSE);
        assertThat(Standard.GATE.judge(baseline, new Sample(5_000_000_000L, 0, 200_000_000, 0)))
                .isEqualTo(Verdict.REGRESSION);
        assertThat(Rate.SCHEMA_VALID_RATE.interval(baseline).low()).isCloseTo(0.97, within(0.0001));
    }

    @Test
    void theTestIsFishers() {
        // All 4 faults among 4 of 8 responses: one of the 70 ways to pick them.
        assertThat(new Shift(0, 4, 4, 4).pValue()).isCloseTo(1.0 / 70, within(1e-12));
    }

    /** {@code -Dsluice.simulation.days=100} gives the figure in the manual. */
    @Test
    @Timeout(900)
    void steadyTrafficRaisesNoAlert() {
        int days = Integer.getInteger("sluice.simulation.days", 3);
        long quiet = IntStream.range(0, days)
                .filter(day -> IntStream.range(0, 10)
                        .allMatch(group -> new Traffic()
                                .minutes(720, "v1", 100, 0.99 - 0.02 * group)
                                .minutes(720, "v2", 100, 0.99 - 0.02 * group)
                                .findings
                                .isEmpty()))
                .count();
        System.out.println(quiet + " of " + days + " days were quiet");

        assertThat(quiet).isGreaterThanOrEqualTo((long) Math.ceil(0.95 * days));
    }

    @Test
    void aFallRaisesOneAlertAndItsEndAnother() {
        for (int run = 0; run < 100; run++) {
            String next = run % 2 == 0 ? "v9" : "v10";
            Traffic traffic = new Traffic().minutes(10, "v9", 100, 0.97).minutes(10, next, 100, 0.85);
            assertThat(traffic.findings).extracting(Watch.Finding::recovered).containsExactly(false);
            assertThat(traffic.findings.get(0).alert().getBaselineVersion()).isEqualTo("v9");

            traffic.minutes(60, next, 100, 0.85);
            assertThat(traffic.findings).hasSize(1);

            traffic.minutes(120, next, 100, 0.97);
            assertThat(traffic.findings).extracting(Watch.Finding::recovered).containsExactly(false, true);
        }
    }

    @Test
    void aSuddenFallIsFoundWithinTwoMinutes() {
        for (int run = 0; run < 100; run++) {
            assertThat(new Traffic()
                            .minutes(1, "v1", 1000, 0.97)
                            .minutes(1, "v1", 1000, 0.85)
                            .minutes(1, "v1", 0, 1)
                            .findings)
                    .hasSize(1);
        }
    }

    @Test
    void aRollbackEndsTheRegression() {
        Traffic traffic = new Traffic()
                .minutes(10, "v1", 100, 0.97)
                .minutes(10, "v2", 100, 0.7)
                .minutes(40, "v1", 100, 0.97);

        assertThat(traffic.findings).extracting(Watch.Finding::recovered).containsExactly(false, true);
        assertThat(traffic.findings.get(1).current()).isEqualTo(Sample.EMPTY);
    }

    @Test
    void heldAnswersThatAreCountedFirstRaiseNothing() {
        Traffic traffic = new Traffic().minutes(5, "v1", 2000, 0.97);
        traffic.watch.record("v1", traffic.now, new Sample(60, 20, 60, 60), traffic.now);
        assertThat(traffic.watch.look(traffic.now)).isEmpty();

        traffic.watch.record("v1", traffic.now, new Sample(2000, 20, 60, 60), traffic.now);
        assertThat(traffic.watch.look(traffic.now + 10_000)).isEmpty();
    }
}
