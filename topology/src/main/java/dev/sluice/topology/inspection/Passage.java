package dev.sluice.topology.inspection;

import dev.sluice.engine.Inspection;
import dev.sluice.engine.contract.Contracts;
import dev.sluice.engine.event.Admission;
import dev.sluice.engine.event.Cause;
import dev.sluice.engine.event.Intake;
import dev.sluice.engine.verdict.Verdict;
import dev.sluice.topology.config.InputDecoder;
import dev.sluice.topology.outcome.DeadLetters;
import dev.sluice.topology.outcome.Source;
import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One input record on its way from stage to stage, in memory. */
public final class Passage {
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

    public static Passage admit(byte @Nullable [] json, Source source, Contracts contracts) {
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

    public Admission admission() {
        return admission;
    }

    public void clean(Admission.Accepted response) {
        inspection = new Inspection(response.contract(), response.answer()).clean();
    }

    public void parse(Admission.Accepted response) {
        inspection = Objects.requireNonNull(inspection).parse();
    }

    public void validate(Admission.Accepted response) {
        inspection = Objects.requireNonNull(inspection).validate();
    }

    public void repair(Admission.Accepted response) {
        inspection = Objects.requireNonNull(inspection).repair();
    }

    public void rules(Admission.Accepted response) {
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
