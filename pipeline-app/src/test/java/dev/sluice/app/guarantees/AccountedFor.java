package dev.sluice.app.guarantees;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.app.guarantees.Outcome.Place;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** One first outcome for each input, one copy and one decision or replay at most after it, and metrics that say the same. */
final class AccountedFor extends Guarantee {
    private static final List<String> COUNTS = List.of(
            "total validated reviewed json_parsed schema_valid repairs_tried dead_letters converted approved rejected sent_back replayed"
                    .split(" "));

    /** By the unique comment of each decision, or the id of each replay: whether Sluice said that it won. */
    private final Map<String, Boolean> answers;

    private final BitSet inputs = new BitSet();
    private final BitSet settled = new BitSet();
    private final BitSet delivered = new BitSet();
    private final BitSet convertible = new BitSet();
    private final BitSet copies = new BitSet();
    private final Set<String> closedItems = new HashSet<>();
    private final Set<String> decisions = new HashSet<>();
    private final Map<String, Long> counted = new TreeMap<>();
    private final Map<String, JsonNode> windows = new HashMap<>();

    AccountedFor(Map<String, Boolean> answers) {
        this.answers = answers;
    }

    void seeInput(int number) {
        require(firstTime(inputs, number), "input " + number, "is on the raw topic twice");
    }

    void seeMetrics(String key, JsonNode window) {
        windows.put(key, window);
    }

    @Override
    void see(Outcome outcome) {
        if (outcome.isCopy()) {
            require(firstTime(copies, outcome.input()), outcome, "is a second copy");
            count(outcome, "converted");
            return;
        }
        if (outcome.version().equals("v2")) {
            convertible.set(outcome.input());
        }
        if (outcome.place() == Place.VALIDATED) {
            require(firstTime(delivered, outcome.input()), outcome, "is a second delivery");
        }
        if (outcome.isDecision()) {
            decided(outcome, outcome.value().get("decision"));
        } else {
            first(outcome);
        }
    }

    int inputs() {
        return inputs.cardinality();
    }

    /** The lowest input from this one on that has no first outcome. */
    int nextUnsettled(int from) {
        return settled.nextClearBit(from);
    }

    @Override
    List<String> outstanding() {
        List<String> open = new ArrayList<>();
        differ(inputs, settled, "inputs and first outcomes", open);
        differ(convertible, copies, "originals and their copies", open);
        answers.forEach((decision, won) -> {
            if (won != decisions.contains(decision)) {
                open.add(decision + (won ? " was acknowledged, and is lost" : " was refused, and took effect"));
            }
        });
        Map<String, Long> reported = new TreeMap<>();
        windows.values()
                .forEach(window -> COUNTS.forEach(count -> reported.merge(
                        window.get("model").asText() + " " + count,
                        window.path(count).asLong(),
                        Long::sum)));
        reported.values().removeIf(count -> count == 0);
        if (!reported.equals(counted)) {
            open.add("the metrics say " + reported + ", and the topics " + counted);
        }
        return open;
    }

    private void first(Outcome outcome) {
        require(firstTime(settled, outcome.input()), outcome, "is a second first outcome");
        boolean rightPlace = switch (outcome.job().kind()) {
            case CLEAN, FRAMED, FENCED, SLOPPY -> outcome.place() == Place.VALIDATED;
            case YAML -> outcome.place() != Place.DEAD_LETTER;
            case CUT_OFF, OVER_LIMIT, NEEDS_APPROVAL -> outcome.place() == Place.REVIEW;
            case TOO_STRICT -> outcome.place() != Place.DEAD_LETTER;
            case TOO_EARLY -> outcome.place() != Place.REVIEW;
            case NO_EVENT, NO_CONTRACT -> outcome.place() == Place.DEAD_LETTER;
        };
        require(rightPlace, outcome, "belongs elsewhere");
        if (outcome.place() == Place.DEAD_LETTER) {
            counted.merge("unknown dead_letters", 1L, Long::sum);
            return;
        }
        count(outcome, "total");
        count(outcome, outcome.place() == Place.REVIEW ? "reviewed" : "validated");
        for (String flag : List.of("json_parsed", "schema_valid", "repair_tried")) {
            if (outcome.value().path(flag).asBoolean()) {
                count(outcome, flag.replace("repair_", "repairs_"));
            }
        }
    }

    private void decided(Outcome outcome, JsonNode decision) {
        decisions.add(
                decision.get(outcome.isReplay() ? "decision_id" : "comment").asText());
        if (outcome.job().kind() == Job.Kind.TOO_EARLY) {
            // A dead letter has no item, and its replay counts nowhere.
            return;
        }
        require(closedItems.add(decision.get("review_id").asText()), outcome, "closes an item a second time");
        String action = decision.get("action").asText();
        count(
                outcome,
                Map.of("approve", "approved", "reject", "rejected", "replay", "replayed")
                        .getOrDefault(action, "sent_back"));
    }

    private void count(Outcome outcome, String count) {
        counted.merge(outcome.job().model() + " " + count, 1L, Long::sum);
    }

    private static boolean firstTime(BitSet seen, int number) {
        boolean first = !seen.get(number);
        seen.set(number);
        return first;
    }

    private static void differ(BitSet one, BitSet other, String what, List<String> open) {
        BitSet difference = (BitSet) one.clone();
        difference.xor(other);
        if (!difference.isEmpty()) {
            open.add("%s differ in %d places, first at input %d"
                    .formatted(what, difference.cardinality(), difference.nextSetBit(0)));
        }
    }
}
