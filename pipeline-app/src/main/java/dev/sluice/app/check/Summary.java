package dev.sluice.app.check;

import dev.sluice.app.cli.Terminal;
import dev.sluice.engine.event.Cause;
import dev.sluice.engine.verdict.Milestones;
import dev.sluice.engine.verdict.ModelAttempt;
import dev.sluice.engine.verdict.Reason;
import dev.sluice.engine.verdict.Route;
import dev.sluice.engine.verdict.Verdict;
import java.io.PrintStream;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Counts results, and tells a person of bad records, progress and the totals. For one thread. */
final class Summary {
    private static final int DEAD_LETTERS_LISTED = 20;
    private static final long PROGRESS_NANOS = 500_000_000;

    private final PrintStream err = System.err;
    private final boolean showProgress = Terminal.showsErrors() && !Terminal.showsOutput();
    private final Map<Reason, Long> reasons = new EnumMap<>(Reason.class);
    private long validated;
    private long repaired;
    private long reviewed;
    private long deadLetters;
    private long notEvents;
    private long parsed;
    private long schemaValid;
    private long converted;
    private long conversionsFailed;
    private long byModel;
    private long modelWanted;
    private @Nullable String firstFailedCall;
    private long lastProgress = System.nanoTime();
    private boolean progressShown;

    long responses() {
        return validated + reviewed;
    }

    long parsed() {
        return parsed;
    }

    long schemaValid() {
        return schemaValid;
    }

    /** Whether there were records, and none was an event. */
    boolean foundNoEvent() {
        return responses() == 0 && deadLetters > 0 && notEvents == deadLetters;
    }

    void add(Result result) {
        if (result instanceof Result.Judged judged) {
            add(judged.verdict());
            converted += judged.copies().size();
            conversionsFailed += judged.conversions().size() - judged.copies().size();
        } else if (result instanceof Result.Dead dead) {
            add(dead);
        }
    }

    private void add(Result.Dead dead) {
        notEvents += dead.letter().cause() == Cause.NOT_AN_EVENT ? 1 : 0;
        if (++deadLetters <= DEAD_LETTERS_LISTED) {
            clearProgress();
            err.println(Terminal.printable(dead.entry().file() + ", line "
                    + dead.entry().line() + ": " + dead.letter().message()));
        }
    }

    private void add(Verdict verdict) {
        Milestones milestones = verdict.milestones();
        parsed += milestones.parsed() ? 1 : 0;
        schemaValid += milestones.schemaValid() ? 1 : 0;
        ModelAttempt attempt = verdict.attempt();
        if (attempt != null) {
            modelWanted++;
            byModel += attempt.errors().isEmpty() ? 1 : 0;
            if (firstFailedCall == null && attempt.reply() == null && attempt.model() != null) {
                firstFailedCall = attempt.errors().get(0).message();
            }
        }
        if (verdict instanceof Verdict.Delivered delivered) {
            validated++;
            repaired += delivered.route() == Route.CLEAN ? 0 : 1;
        } else if (verdict instanceof Verdict.Held held) {
            reviewed++;
            reasons.merge(held.reason(), 1L, Long::sum);
        }
    }

    void showProgress() {
        if (showProgress && System.nanoTime() - lastProgress > PROGRESS_NANOS) {
            lastProgress = System.nanoTime();
            progressShown = true;
            err.print("\r" + counts());
            err.flush();
        }
    }

    void clearProgress() {
        if (progressShown) {
            err.print("\r\033[K");
            progressShown = false;
        }
    }

    void print() {
        if (deadLetters > DEAD_LETTERS_LISTED) {
            err.println("... and " + (deadLetters - DEAD_LETTERS_LISTED) + " more dead letters, all in the results");
        }
        err.println(counts());
        if (responses() > 0) {
            err.println("json_parse_rate " + rate(parsed) + ", schema_valid_rate " + rate(schemaValid)
                    + ", manual_review_rate " + rate(reviewed));
        }
        if (converted + conversionsFailed > 0) {
            err.println("conversions: " + converted + " made, " + conversionsFailed + " failed");
        }
        if (modelWanted > 0) {
            err.println("repaired by model: " + byModel + " of " + modelWanted
                    + (firstFailedCall == null ? "" : "; the first call that failed: " + firstFailedCall));
        }
        if (reviewed > 0) {
            err.println(reasons.entrySet().stream()
                    .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
                    .map(reason -> reason.getKey().code() + " " + reason.getValue())
                    .collect(Collectors.joining(", ", "held for: ", "")));
        }
    }

    private String counts() {
        return (responses() + deadLetters) + " checked: " + validated + " validated (" + repaired + " repaired), "
                + reviewed + " for review, " + deadLetters + " dead-lettered";
    }

    private String rate(long count) {
        return String.format(Locale.ROOT, "%.4f", (double) count / responses());
    }
}
