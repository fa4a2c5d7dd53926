package dev.sluice.topology.metrics;

import static dev.sluice.topology.quality.Count.CONVERSIONS_FAILED;
import static dev.sluice.topology.quality.Count.CONVERTED;
import static dev.sluice.topology.quality.Count.DEAD_LETTERS;
import static dev.sluice.topology.quality.Count.DEPRECATED;
import static dev.sluice.topology.quality.Count.INPUT_TOKENS;
import static dev.sluice.topology.quality.Count.JSON_PARSED;
import static dev.sluice.topology.quality.Count.MODEL_COMPLETIONS;
import static dev.sluice.topology.quality.Count.OUTPUT_TOKENS;
import static dev.sluice.topology.quality.Count.REPAIRS_SUCCEEDED;
import static dev.sluice.topology.quality.Count.REPAIRS_TRIED;
import static dev.sluice.topology.quality.Count.REPAIR_INPUT_TOKENS;
import static dev.sluice.topology.quality.Count.REPAIR_OUTPUT_TOKENS;
import static dev.sluice.topology.quality.Count.REVIEWED;
import static dev.sluice.topology.quality.Count.SCHEMA_VALID;
import static dev.sluice.topology.quality.Count.TOTAL;
import static dev.sluice.topology.quality.Count.VALIDATED;

import dev.sluice.engine.event.Admission.Accepted;
import dev.sluice.engine.json.JsonValues;
import dev.sluice.engine.verdict.ChangeKind;
import dev.sluice.engine.verdict.Route;
import dev.sluice.events.ChangeEntry;
import dev.sluice.events.ConversionEntry;
import dev.sluice.events.RepairEntry;
import dev.sluice.events.ReviewEvent;
import dev.sluice.events.ValidatedEvent;
import dev.sluice.topology.config.Outlets;
import dev.sluice.topology.config.TopologyOptions;
import dev.sluice.topology.quality.Count;
import dev.sluice.topology.quality.Counts;
import dev.sluice.topology.quality.Fault;
import dev.sluice.topology.quality.Split;
import dev.sluice.topology.stored.ModelReply;
import dev.sluice.topology.stored.RepairResult;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;

/** Says what each outcome counts for. */
public final class Tally {
    /** Each forward leads to a metrics record for every group with traffic. */
    public static final Duration FORWARD_INTERVAL = Duration.ofSeconds(2);

    /** A model can invent any number of keys in one answer. */
    private static final int MAX_FAULTS_OF_A_KIND = 20;

    private static final Set<String> CLEANING = Arrays.stream(ChangeKind.values())
            .filter(ChangeKind::isCleaning)
            .map(ChangeKind::code)
            .collect(Collectors.toUnmodifiableSet());

    private final Duration window;
    private final DeltaStore deltas;

    @SuppressWarnings("NullAway.Init") // Set by init, as in a processor.
    private ProcessorContext<Object, Object> context;

    public Tally(TopologyOptions.Windows windows, Outlets outlets) {
        this.window = windows.size();
        this.deltas = new DeltaStore(outlets.deltaStore(), FORWARD_INTERVAL, counts -> forward(counts, outlets));
    }

    public void init(ProcessorContext<Object, Object> context) {
        this.context = context;
        deltas.init(context);
    }

    public void validated(long arrival, Accepted response, ValidatedEvent record) {
        Slot slot = Slot.at(arrival, window, Group.of(response));
        deltas.add(
                new Cell(slot, null, Cell.splitsOf(response)),
                response(record.getJsonParsed(), record.getSchemaValid(), record.getRepairTried())
                        .add(VALIDATED, 1)
                        .add(REPAIRS_SUCCEEDED, one(record.getRepairTried()))
                        .add(INPUT_TOKENS, Split.believed(record.getInputTokens()))
                        .add(OUTPUT_TOKENS, Split.believed(record.getOutputTokens()))
                        .add(DEPRECATED, one(record.getDeprecated() != null)));
        if (record.getRepairTried()) {
            faults(slot, Fault.REPAIR_KINDS, repairKinds(record));
        }
    }

    public void reviewed(long arrival, ReviewEvent record) {
        Slot slot = Slot.at(arrival, window, Group.of(record));
        List<String> splits = Split.valuesOf(
                record.getProject(), record.getTaskType(), record.getInputTokens(), record.getOutputTokens());
        deltas.add(
                new Cell(slot, null, splits),
                response(record.getJsonParsed(), record.getSchemaValid(), record.getRepairTried())
                        .add(REVIEWED, 1)
                        .add(INPUT_TOKENS, Split.believed(record.getInputTokens()))
                        .add(OUTPUT_TOKENS, Split.believed(record.getOutputTokens()))
                        .add(DEPRECATED, one(record.getDeprecated() != null)));
        faults(slot, Fault.FAILURE_REASONS, Stream.of(record.getReason()));
        faults(
                slot,
                Fault.FAILING_FIELDS,
                record.getErrors().stream()
                        .filter(error -> !error.getPointer().isEmpty())
                        .map(error -> JsonValues.excerpt(Fault.anyIndex(error.getPointer()))));
    }

    /** Counts the copies of a validated record, by whichever route it came. */
    public void conversions(long arrival, Group group, List<ConversionEntry> conversions) {
        for (ConversionEntry conversion : conversions) {
            count(arrival, group, conversion.getErrors().isEmpty() ? CONVERTED : CONVERSIONS_FAILED);
        }
    }

    public void deadLetter(long arrival) {
        count(arrival, Group.DEAD_LETTERS, DEAD_LETTERS);
    }

    /** The cost belongs to the call and not to an outcome, so a resend repeats none of it. */
    public void completion(Cell cell, RepairResult result) {
        Counts cost = new Counts().add(MODEL_COMPLETIONS, 1);
        if (result.getEnding() instanceof ModelReply reply) {
            cost.add(REPAIR_INPUT_TOKENS, Split.believed(reply.getInputTokens()))
                    .add(REPAIR_OUTPUT_TOKENS, Split.believed(reply.getOutputTokens()));
        }
        deltas.add(cell, cost);
    }

    private void forward(List<Delta> counts, Outlets outlets) {
        for (byte[] value : DeltaRecords.write(counts)) {
            context.forward(new Record<>(outlets.deltaStore(), value, context.currentSystemTimeMs()), outlets.deltas());
        }
    }

    public void count(long time, Group group, Count count) {
        deltas.add(new Cell(Slot.at(time, window, group), null, List.of()), new Counts().add(count, 1));
    }

    private void faults(Slot slot, Fault fault, Stream<String> names) {
        names.distinct()
                .limit(MAX_FAULTS_OF_A_KIND)
                .forEach(name -> deltas.add(new Cell(slot, fault, List.of(name)), new Counts().add(TOTAL, 1)));
    }

    private static Stream<String> repairKinds(ValidatedEvent record) {
        RepairEntry repair = record.getRepair();
        Stream<String> edits =
                record.getChanges().stream().map(ChangeEntry::getKind).filter(kind -> !CLEANING.contains(kind));
        return repair != null && record.getRoute().equals(Route.MODEL_REPAIR.code())
                ? Stream.concat(Stream.of("model_" + repair.getKind()), edits)
                : edits;
    }

    private static Counts response(boolean parsed, boolean schemaValid, boolean repairTried) {
        return new Counts()
                .add(TOTAL, 1)
                .add(JSON_PARSED, one(parsed))
                .add(SCHEMA_VALID, one(schemaValid))
                .add(REPAIRS_TRIED, one(repairTried));
    }

    private static int one(boolean condition) {
        return condition ? 1 : 0;
    }
}
