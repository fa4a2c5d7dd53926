package dev.sluice.engine;

import dev.sluice.engine.clean.Cleaned;
import dev.sluice.engine.contract.Contract;
import dev.sluice.engine.contract.RepairPolicy;
import dev.sluice.engine.event.Admission.Accepted;
import dev.sluice.engine.json.JsonValues;
import dev.sluice.engine.judge.Judge;
import dev.sluice.engine.judge.Trial;
import dev.sluice.engine.read.Candidate;
import dev.sluice.engine.read.Scan;
import dev.sluice.engine.rules.Rulebook;
import dev.sluice.engine.verdict.Answer;
import dev.sluice.engine.verdict.Finish;
import dev.sluice.engine.verdict.Milestones;
import dev.sluice.engine.verdict.Problem;
import dev.sluice.engine.verdict.Reason;
import dev.sluice.engine.verdict.Verdict;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One answer on its way through the stages, which run once each and in the order in which they are declared. */
public final class Inspection {
    private final Contract contract;
    private final Answer answer;
    private final List<Trial> trials = new ArrayList<>(2);
    private @Nullable Cleaned cleaned;
    private @Nullable Scan scan;
    private @Nullable Verdict bySchema;

    public Inspection(Contract contract, Answer answer) {
        this.contract = contract;
        this.answer = answer;
    }

    /** Sets leading reasoning and special tokens aside. */
    public Inspection clean() {
        cleaned = Cleaned.of(answer.text());
        return this;
    }

    /** Finds the candidates among fences and prose, and reads each. */
    public Inspection parse() {
        scan = Scan.of(
                Objects.requireNonNull(cleaned, "clean comes before parse"),
                answer.finish() == Finish.FINISHED,
                contract.repairPolicy().guards(RepairPolicy.Guard.LATEX));
        return this;
    }

    /** Checks each candidate against the schema as it was read. */
    public Inspection validate() {
        for (Candidate candidate : scan().candidates()) {
            trials.add(Trial.of(candidate, contract));
        }
        return this;
    }

    /** Fits to the schema the candidates that fail it, and picks the answer. */
    public Inspection repair() {
        for (int i = 0; i < trials.size(); i++) {
            if (!trials.get(i).passes()) {
                trials.set(i, trials.get(i).fitted(contract));
            }
        }
        bySchema = pick();
        return this;
    }

    /** The last stage: applies the business rules, the action policy and the sunset, and gives the verdict. */
    public Verdict rules(Accepted response, Instant now) {
        return Rulebook.apply(response, bySchema(), now);
    }

    Verdict bySchema() {
        return Objects.requireNonNull(bySchema, "repair comes before rules");
    }

    private Verdict pick() {
        Verdict verdict = new Judge(contract, answer.finish(), scan(), trials).verdict();
        for (String alternative : answer.alternatives()) {
            if (!alternative.equals(answer.text()) && !agrees(verdict, alternative)) {
                return tie(verdict, alternative);
            }
        }
        return verdict;
    }

    private boolean agrees(Verdict verdict, String alternative) {
        return verdict instanceof Verdict.Delivered first
                && Engine.checkSchema(contract, new Answer(alternative, answer.finish()))
                        instanceof Verdict.Delivered other
                && JsonValues.same(first.payload().tree(), other.payload().tree());
    }

    private Verdict tie(Verdict verdict, String alternative) {
        if (verdict instanceof Verdict.Held
                && answer.finish() != Finish.FINISHED
                && answer.finish() != Finish.UNKNOWN) {
            return verdict;
        }
        String message =
                "the response has another choice or tool call, which differs: " + JsonValues.excerpt(alternative);
        return new Verdict.Held(
                Reason.AMBIGUOUS,
                List.of(new Problem("second_candidate", "", message)),
                verdict instanceof Verdict.Delivered delivered
                        ? delivered.payload()
                        : ((Verdict.Held) verdict).bestReading(),
                verdict.changes(),
                new Milestones(false, false, false));
    }

    Scan scan() {
        return Objects.requireNonNull(scan, "parse comes before the later stages");
    }

    List<Trial> trials() {
        return trials;
    }
}
