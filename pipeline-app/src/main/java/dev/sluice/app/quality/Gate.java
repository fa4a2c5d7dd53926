package dev.sluice.app.quality;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.app.http.Refusal;
import dev.sluice.topology.metrics.Group;
import dev.sluice.topology.metrics.Slot;
import dev.sluice.topology.quality.Count;
import dev.sluice.topology.quality.Counts;
import dev.sluice.topology.quality.Fault;
import dev.sluice.topology.quality.Figures;
import dev.sluice.topology.quality.Mix;
import dev.sluice.topology.quality.Mix.Stratum;
import dev.sluice.topology.quality.Rate;
import dev.sluice.topology.quality.Sample;
import dev.sluice.topology.quality.Shares;
import dev.sluice.topology.quality.Shift;
import dev.sluice.topology.quality.Split;
import dev.sluice.topology.quality.Standard;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Compares two prompt versions, models or schema versions on one contract. */
final class Gate implements Question {
    private static final List<Dimension> COMPARABLE =
            List.of(Dimension.PROMPT_VERSION, Dimension.MODEL, Dimension.SCHEMA_VERSION);
    private static final int MAX_STRATA = 1_000;
    private static final int MOST_NAMED = 10;

    /** Growth is listed to explain a verdict and decides none, so it needs less proof. */
    private static final double WORTH_LISTING = 0.05;

    private record Side(String name, Figures figures) {
        long total() {
            return figures.counts().get(Count.TOTAL);
        }
    }

    private record Growth(Fault fault, String name, Shift shift) {}

    private final Query query;
    private final Dimension compared;
    private final @Nullable Dimension split;
    private final Side baseline;
    private final Side candidate;
    private final Map<String, Stratum> strata = new TreeMap<>();
    private final Names names = new Names();
    private long uncounted;

    Gate(Map<String, String> given, Instant now) {
        query = new Query(given, List.of("compare", "baseline", "candidate"), "24h", now);
        if (!given.keySet().containsAll(List.of("contract", "baseline", "candidate"))) {
            throw Refusal.badRequest("The gate needs a contract, a baseline and a candidate.");
        }
        compared = Query.dimension(query.get("compare", "prompt_version"));
        if (!COMPARABLE.contains(compared)) {
            throw Refusal.badRequest("compare must be prompt_version, model or schema_version.");
        } else if (query.filters.containsKey(compared)) {
            throw Refusal.badRequest("The " + compared.words() + " is what is compared, so it cannot be a filter too.");
        }
        split = query.splitWith(List.of());
        baseline = new Side(compared.spelled(query.get("baseline", "")), new Figures());
        candidate = new Side(compared.spelled(query.get("candidate", "")), new Figures());
        if (baseline.name().equals(candidate.name())) {
            throw Refusal.badRequest("The baseline and the candidate are both " + baseline.name() + ".");
        }
    }

    @Override
    public Instant from() {
        return query.from;
    }

    @Override
    public ObjectNode answer(Archive archive) {
        archive.visit(query.from, query.to, this::meet, true, this::add);
        Sample before = Mix.baselineLikeCandidate(strata.values());
        Sample after = Sample.of(candidate.figures().counts());
        ObjectNode answer = Json.period(query)
                .put("compare", compared.code())
                .put("verdict", Standard.GATE.judge(before, after).name().toLowerCase(Locale.ROOT));
        Json.putCounts(
                answer.putObject("baseline").put("name", baseline.name()),
                baseline.figures().counts(),
                split != null);
        Json.putCounts(
                answer.putObject("candidate").put("name", candidate.name()),
                candidate.figures().counts(),
                split != null);
        boolean adjusted = !before.equals(Sample.of(baseline.figures().counts()));
        answer.put("adjusted_for_mix", adjusted);
        ArrayNode rates = answer.putArray("rates");
        List<Rate> regressions = Standard.GATE.regressions(before, after);
        for (Rate rate : Rate.values()) {
            ObjectNode line = rates.addObject().put("rate", rate.code()).put("regression", regressions.contains(rate));
            putEstimate(line, "baseline", rate, before);
            putEstimate(line, "candidate", rate, after);
            boolean both = before.total() > 0 && after.total() > 0;
            line.put("p_value", both ? (Double) Shift.of(rate, before, after).pValue() : null);
        }
        putGrowth(answer.putArray("faults_that_grew"));
        notes(before, adjusted).forEach(answer.putArray("notes")::add);
        return answer;
    }

    private boolean meet(Group group) {
        if (!group.equals(Group.DEAD_LETTERS)) {
            names.add(Dimension.CONTRACT, group.schemaName());
        }
        if (group.schemaName().equals(query.filters.get(Dimension.CONTRACT))) {
            COMPARABLE.forEach(dimension -> names.add(dimension, dimension.in(group)));
        }
        return group.equals(Group.OTHER)
                || (query.admits(group)
                        && List.of(baseline.name(), candidate.name()).contains(compared.in(group)));
    }

    private void add(Slot slot, Figures whole) {
        if (slot.group().equals(Group.OTHER)) {
            uncounted += whole.counts().get(Count.TOTAL);
            return;
        }
        Figures figures = whole;
        Split within = split == null ? null : split.split;
        if (split != null && within != null) {
            whole.by(within).names().forEach(value -> names.add(split, value));
            figures = new Figures();
            figures.counts().add(whole.by(within).get(query.filters.getOrDefault(split, "")));
        }
        boolean isBaseline = compared.in(slot.group()).equals(baseline.name());
        (isBaseline ? baseline : candidate).figures().add(figures);
        String alike = COMPARABLE.stream()
                .filter(dimension -> dimension != compared)
                .map(dimension -> dimension.words() + " " + dimension.in(slot.group()))
                .collect(Collectors.joining(" with "));
        Sample sample = Sample.of(figures.counts());
        strata.merge(
                strata.size() < MAX_STRATA || strata.containsKey(alike) ? alike : Shares.OTHER,
                isBaseline ? new Stratum(sample, Sample.EMPTY) : new Stratum(Sample.EMPTY, sample),
                Stratum::plus);
    }

    private static void putEstimate(ObjectNode into, String side, Rate rate, Sample sample) {
        if (sample.total() == 0) {
            into.putNull(side);
        } else {
            Rate.Range interval = rate.interval(sample);
            into.putObject(side)
                    .put("value", rate.of(sample))
                    .put("low", interval.low())
                    .put("high", interval.high());
        }
    }

    private void putGrowth(ArrayNode into) {
        if (baseline.total() == 0 || candidate.total() == 0) {
            return;
        }
        List<Growth> all = new ArrayList<>();
        for (Fault fault : Fault.values()) {
            Shares before = baseline.figures().of(fault);
            Shares after = candidate.figures().of(fault);
            // Many names are summed in `other`, so its count can pass the total.
            after.names().stream()
                    .filter(name -> !name.equals(Shares.OTHER))
                    .forEach(name -> all.add(new Growth(fault, name, shift(before.get(name), after.get(name)))));
        }
        all.stream()
                .filter(growth -> growth.shift().growth() > 0)
                .sorted(Comparator.comparingDouble(growth -> -growth.shift().growth()))
                .filter(growth -> growth.shift().pValue() < WORTH_LISTING)
                .limit(MOST_NAMED)
                .forEach(growth -> into.addObject()
                        .put("list", growth.fault().code())
                        .put("name", growth.name())
                        .put("baseline", (double) growth.shift().baselineFaults() / baseline.total())
                        .put("candidate", (double) growth.shift().candidateFaults() / candidate.total()));
    }

    private Shift shift(Counts before, Counts after) {
        return new Shift(before.get(Count.TOTAL), baseline.total(), after.get(Count.TOTAL), candidate.total());
    }

    private List<String> notes(Sample before, boolean adjusted) {
        List<String> notes = new ArrayList<>();
        query.filters.forEach((dimension, value) -> noteIfUnknown(dimension, value, notes));
        for (Side side : List.of(baseline, candidate)) {
            if (!noteIfUnknown(compared, side.name(), notes) && side.total() < Standard.GATE.leastResponses()) {
                notes.add("%s has %s of the %s responses that a side needs."
                        .formatted(side.name(), side.total(), Standard.GATE.leastResponses()));
            }
        }
        if (adjusted) {
            notes.add(
                    ("The two sides have a different mix of traffic, so the rates of %s are weighted to the mix of %s."
                                    + " That makes them worth %s responses.")
                            .formatted(baseline.name(), candidate.name(), before.total()));
        }
        if (baseline.total() > 0) {
            strata.entrySet().stream()
                    .flatMap(stratum -> note(stratum.getKey(), stratum.getValue()).stream())
                    .limit(MOST_NAMED)
                    .forEach(notes::add);
        }
        if (uncounted > 0) {
            notes.add(uncounted + " responses were past metrics.max_groups, and are on neither side.");
        }
        return notes;
    }

    private Optional<String> note(String alike, Stratum stratum) {
        if (stratum.baseline().total() == 0 && stratum.candidate().total() > 0) {
            return Optional.of("Only %s ran on %s (%s responses), so a difference may come from that."
                    .formatted(candidate.name(), alike, stratum.candidate().total()));
        }
        return strata.size() > 1
                        && !Standard.GATE
                                .regressions(stratum.baseline(), stratum.candidate())
                                .isEmpty()
                ? Optional.of("On %s alone, %s is worse.".formatted(alike, candidate.name()))
                : Optional.empty();
    }

    /** Nothing is said of a dimension with no values at all: an earlier note gives the cause. */
    private boolean noteIfUnknown(Dimension dimension, String value, List<String> notes) {
        Set<String> known = names.of(dimension);
        if (!known.contains(value) && (!known.isEmpty() || dimension == Dimension.CONTRACT)) {
            notes.add("The %s %s had no traffic in this period. These had: %s."
                    .formatted(dimension.words(), value, known.isEmpty() ? "none" : String.join(", ", known)));
        }
        return !known.contains(value);
    }
}
