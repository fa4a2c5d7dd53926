package dev.sluice.topology;

import dev.sluice.engine.Inspection;
import dev.sluice.engine.contract.Contracts;
import dev.sluice.engine.event.Admission;
import dev.sluice.engine.event.Cause;
import dev.sluice.engine.event.Intake;
import dev.sluice.engine.verdict.Verdict;
import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One input record on its way from stage to stage, in memory. */
final class Passage {
    private final byte @Nullable [] original;
    private final Source source;
    private Admission admission;
    private @Nullable Inspection inspection;
    private @Nullable Verdict verdict;

    private Passage(byte @Nullable [] original, Source source, Admission admission) {
        this.original = original;
        this.source = source;
        this.admission = admission;
    }

    static Passage admit(byte @Nullable [] json, Source source, Contracts contracts) {
        return admit(json, new InputDecoder.Json(json, null), source, contracts);
    }

    static Passage admit(byte @Nullable [] original, InputDecoder.Decoded decoded, Source source, Contracts contracts) {
        if (decoded instanceof InputDecoder.Refused refused) {
            return new Passage(original, source, new Admission.DeadLetter(refused.cause(), refused.message(), null));
        }
        try {
            return new Passage(original, source, new Intake(contracts).admit(((InputDecoder.Json) decoded).json()));
        } catch (RuntimeException | StackOverflowError | OutOfMemoryError e) {
            return new Passage(original, source, DeadLetters.failure(e, null));
        }
    }

    Source source() {
        return source;
    }

    boolean lacksContract() {
        return admission instanceof Admission.DeadLetter letter && letter.cause() == Cause.UNKNOWN_CONTRACT;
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
        inspection = Objects.requireNonNull(inspection).repair();
    }

    void rules(Admission.Accepted response) {
        verdict = Objects.requireNonNull(inspection).rules(response, Instant.ofEpochMilli(source.arrival()));
    }

    /** Present once an accepted response has passed every stage. */
    Verdict verdict() {
        return Objects.requireNonNull(verdict);
    }

    void abandon(Admission.DeadLetter cause) {
        admission = cause;
    }
}
