package dev.sluice.topology;

import dev.sluice.engine.Inspection;
import dev.sluice.engine.event.Admission;
import dev.sluice.engine.verdict.Verdict;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One input record on its way from stage to stage, in memory. */
final class Passage {
    private final byte @Nullable [] original;
    private Admission admission;
    private @Nullable Inspection inspection;
    private @Nullable Verdict verdict;

    Passage(byte @Nullable [] original, Admission admission) {
        this.original = original;
        this.admission = admission;
    }

    byte @Nullable [] original() {
        return original;
    }

    Admission admission() {
        return admission;
    }

    void clean(Admission.Accepted response) {
        inspection = new Inspection(response.contract(), response.answer()).clean();
    }

    void parse(Admission.Accepted response) {
        inspection = Objects.requireNonNull(inspection).parse();
    }

    void validate(Admission.Accepted response) {
        inspection = Objects.requireNonNull(inspection).validate();
    }

    void repair(Admission.Accepted response) {
        verdict = Objects.requireNonNull(inspection).repair();
    }

    /** Present once an accepted response has passed every stage. */
    Verdict verdict() {
        return Objects.requireNonNull(verdict);
    }

    void abandon(Admission.DeadLetter cause) {
        admission = cause;
    }
}
