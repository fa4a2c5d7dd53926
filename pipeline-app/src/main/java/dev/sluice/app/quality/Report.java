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
import dev.sluice.topology.quality.Shares;
import dev.sluice.topology.quality.Split;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The figures of a period: in all, and in a row for each combination of the dimensions asked for. */
final class Report implements Question {
    private static final String GROUP = "contract,schema_version,model,prompt_version";
    private static final int MAX_ROWS = 500;
    private static final int MAX_POINTS = 200;
    private static final int ROWS_WITH_SERIES = 8;

    private final Query query;
    private final List<Dimension> by;
    private final @Nullable Dimension split;
    private final boolean series;
    private final long step;

    private final Figures overall = new Figures();
    private final Map<List<String>, Row> rows = new HashMap<>();
    private final Row other = new Row();
    private final Names names = new Names();

    private static final class Row {
        final Counts counts = new Counts();
        final NavigableMap<Long, Counts> points = new TreeMap<>();

        void add(long time, Counts more) {
            counts.add(more);
            points.computeIfAbsent(time, unused -> new Counts()).add(more);
        }
    }

    Report(Map<String, String> given, Instant now) {
        query = new Query(given, List.of("by", "series"), "1h", now);
        String dimensions = query.get("by", GROUP);
        by = dimensions.equals("none")
                ? List.of()
                : Arrays.stream(dimensions.split(","))
                        .map(Query::dimension)
                        .distinct()
                        .toList();
        split = query.splitWith(by);
        if (!List.of("true", "false").contains(query.get("series", "false"))) {
            throw Refusal.badRequest("series must be true or false.");
        }
        series = Boolean.parseBoolean(query.get("series", "false"));
        long period = Duration.between(query.from, query.to).toMillis();
        step = LongStream.of(1, 5, 60)
                .map(minutes -> Duration.ofMinutes(minutes).toMillis())
                .filter(length -> period / length <= MAX_POINTS)
                .findFirst()
                .orElse(6 * Archive.HOUR);
    }

    @Override
    public Instant from() {
        return query.from;
    }

    @Override
    public ObjectNode answer(Archive archive) {
        archive.visit(query.from, query.to, this::meet, !series || step >= Archive.HOUR, this::add);
        ObjectNode answer = Json.period(query);
        ArrayNode dimensions = answer.putArray("by");
        by.forEach(dimension -> dimensions.add(dimension.code()));
        boolean filteredBySplit = split != null && query.filters.containsKey(split);
        ObjectNode all = answer.putObject("overall");
        Json.putCounts(all, overall.counts(), filteredBySplit);
        if (!filteredBySplit) {
            Json.putFaults(all, overall);
        }
        putRows(answer.putArray("rows"));
        if (series) {
            answer.put("step_seconds", step / 1000);
            ObjectNode values = answer.putObject("values");
            for (Dimension dimension : Dimension.values()) {
                names.of(dimension).forEach(values.putArray(dimension.code())::add);
            }
        }
        return answer;
    }

    /** Groups that the filters shut out are named too, so that a user can change to them. */
    private boolean meet(Group group) {
        if (!group.equals(Group.DEAD_LETTERS)) {
            names.add(Dimension.CONTRACT, group.schemaName());
            if (group.schemaName().equals(query.filters.getOrDefault(Dimension.CONTRACT, group.schemaName()))) {
                List.of(Dimension.SCHEMA_VERSION, Dimension.MODEL, Dimension.PROMPT_VERSION)
                        .forEach(dimension -> names.add(dimension, dimension.in(group)));
            }
        }
        return query.admits(group);
    }

    private void add(Slot slot, Figures figures) {
        if (series) {
            for (Dimension dimension : Dimension.values()) {
                if (dimension.split != null) {
                    figures.by(dimension.split).names().forEach(value -> names.add(dimension, value));
                }
            }
        }
        String only = split == null ? null : query.filters.get(split);
        if (only == null) {
            overall.counts().add(figures.counts());
            Arrays.stream(Fault.values()).forEach(fault -> overall.of(fault).add(figures.of(fault)));
        }
        Split within = split == null ? null : split.split;
        if (within == null) {
            addToRow(slot, "", figures.counts());
            return;
        }
        Shares shares = figures.by(within);
        if (only == null) {
            shares.names().forEach(value -> addToRow(slot, value, shares.get(value)));
        } else if (shares.names().contains(only)) {
            overall.counts().add(shares.get(only));
            addToRow(slot, only, shares.get(only));
        }
    }

    private void addToRow(Slot slot, String splitValue, Counts counts) {
        if (slot.group().equals(Group.DEAD_LETTERS)) {
            return;
        }
        List<String> labels = by.stream()
                .map(dimension -> dimension == split ? splitValue : dimension.in(slot.group()))
                .toList();
        Row row = !by.isEmpty() && labels.stream().allMatch(Shares.OTHER::equals)
                ? other
                : rows.computeIfAbsent(labels, unused -> new Row());
        row.add(series ? slot.start() - slot.start() % step : 0, counts);
        if (rows.size() > 2 * MAX_ROWS) {
            largestRows();
        }
    }

    /** Moves all others into {@link #other}. */
    private List<Map.Entry<List<String>, Row>> largestRows() {
        List<Map.Entry<List<String>, Row>> sorted =
                new ArrayList<>(Map.copyOf(rows).entrySet());
        sorted.sort(Comparator.comparingLong((Map.Entry<List<String>, Row> row) ->
                        -row.getValue().counts.get(Count.TOTAL))
                .thenComparing(row -> row.getKey().toString()));
        while (sorted.size() > MAX_ROWS) {
            Map.Entry<List<String>, Row> smallest = sorted.remove(sorted.size() - 1);
            rows.remove(smallest.getKey());
            smallest.getValue().points.forEach(other::add);
        }
        return sorted;
    }

    private void putRows(ArrayNode into) {
        List<Map.Entry<List<String>, Row>> shown = largestRows();
        if (by.equals(List.of(Dimension.INPUT_LENGTH)) || by.equals(List.of(Dimension.OUTPUT_LENGTH))) {
            // What is no band has the index -1, and so comes last.
            shown.sort(Comparator.comparingLong(row ->
                    Integer.toUnsignedLong(Split.BANDS.indexOf(row.getKey().get(0)))));
        }
        if (!other.points.isEmpty()) {
            shown.add(Map.entry(Collections.nCopies(by.size(), Shares.OTHER), other));
        }
        for (Map.Entry<List<String>, Row> row : shown) {
            ObjectNode json = into.addObject();
            for (int i = 0; i < by.size(); i++) {
                json.put(by.get(i).code(), row.getKey().get(i));
            }
            Json.putCounts(json, row.getValue().counts, split != null);
            if (series && into.size() <= ROWS_WITH_SERIES) {
                putSeries(json.putArray("series"), row.getValue());
            }
        }
    }

    private static void putSeries(ArrayNode into, Row row) {
        row.points.forEach((time, counts) -> Json.putRates(
                into.addObject()
                        .put("time", Instant.ofEpochMilli(time).toString())
                        .put("total", counts.get(Count.TOTAL)),
                counts));
    }
}
