package dev.sluice.app.replay;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.sluice.app.cli.CommandFailure;
import dev.sluice.app.cli.Terminal;
import dev.sluice.engine.json.JsonValues;
import dev.sluice.engine.verdict.Coded;
import dev.sluice.events.ErrorEntry;
import dev.sluice.events.VerdictEvent;
import dev.sluice.topology.decision.DecisionResult;
import dev.sluice.topology.queue.ItemStatus;
import java.io.PrintWriter;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One line for each record, and their sum. */
final class Report {
    private enum Outcome implements Coded {
        DELIVERED,
        /** A dead letter has become a held answer, which goes on to a repair by model or to review. */
        HELD,
        STILL_FAILING,
        SKIPPED
    }

    private final PrintWriter out;
    private final boolean json;
    private final boolean dryRun;
    private final Map<Outcome, Long> counts = new EnumMap<>(Outcome.class);

    Report(PrintWriter out, boolean json, boolean dryRun) {
        this.out = out;
        this.json = json;
        this.dryRun = dryRun;
    }

    /** A verdict that did not come ends the run. */
    void add(@Nullable String requestId, String place, @Nullable VerdictEvent verdict) {
        if (verdict == null) {
            throw CommandFailure.failed("no verdict came in time for " + place
                    + ". Check that Sluice is running, and run this again: nothing is delivered twice.\n" + summary());
        }
        Outcome outcome = switch (DecisionResult.of(verdict)) {
            case WON -> ItemStatus.REPLAYED.code().equals(verdict.getStatus()) ? Outcome.DELIVERED : Outcome.HELD;
            case INVALID -> Outcome.STILL_FAILING;
            case CONFLICT, NOT_FOUND -> Outcome.SKIPPED;
        };
        print(
                outcome,
                requestId,
                place,
                verdict.getErrors().stream()
                        .map(ErrorEntry::getMessage)
                        .findFirst()
                        .orElse(null));
    }

    void skip(@Nullable String requestId, String place, String why) {
        print(Outcome.SKIPPED, requestId, place, why);
    }

    void fail(@Nullable String requestId, String place, String why) {
        print(Outcome.STILL_FAILING, requestId, place, why);
    }

    String summary() {
        return (dryRun ? "Dry run, nothing changed. A replay would give: " : "Replayed: ")
                + Arrays.stream(Outcome.values())
                        .map(outcome -> counts.getOrDefault(outcome, 0L) + " "
                                + outcome.code().replace('_', ' '))
                        .collect(Collectors.joining(", "));
    }

    private void print(Outcome outcome, @Nullable String requestId, String place, @Nullable String why) {
        counts.merge(outcome, 1L, Long::sum);
        if (json) {
            out.println(JsonValues.write(JsonNodeFactory.instance
                    .objectNode()
                    .put("outcome", outcome.code())
                    .put("request_id", requestId)
                    .put("record", place)
                    .put("message", why)
                    .put("dry_run", dryRun)));
        } else {
            out.println(Terminal.printable("%-13s  %s%s"
                    .formatted(
                            outcome.code(),
                            Objects.requireNonNullElse(requestId, place),
                            why == null ? "" : "  " + why)));
        }
    }
}
