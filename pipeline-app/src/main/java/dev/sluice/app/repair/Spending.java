package dev.sluice.app.repair;

import java.time.LocalDate;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slf4j.LoggerFactory;

/**
 * The tokens of one day in UTC, as kept in the metadata of the worker's commit.
 *
 * @param tokens those spent, and the worst case of every call whose cost is not known
 */
record Spending(LocalDate day, long tokens, long budget) {
    private static final String FORMAT = "v1 ";
    private static final Pattern METADATA = Pattern.compile(FORMAT + "(\\d{4}-\\d\\d-\\d\\d) (\\d{1,18})/(\\d{1,18})");

    /** What a worker that takes over goes on from. A note that it cannot read may have used up the day's budget. */
    static Spending resume(String metadata, LocalDate today, long budget) {
        if (metadata.isEmpty()) {
            return new Spending(LocalDate.EPOCH, 0, 0);
        }
        return parse(metadata).orElseGet(() -> {
            LoggerFactory.getLogger(Spending.class)
                    .error(
                            "The note of tokens spent is in another release's format, so no repair by model is made until the next day (UTC)");
            // With no budget yet, it differs from the next commit, which therefore replaces the note at once.
            return new Spending(today, budget, 0);
        });
    }

    /** Empty if there is no note, or one of another format. */
    static Optional<Spending> parse(String metadata) {
        Matcher parts = METADATA.matcher(metadata);
        if (!parts.matches()) {
            return Optional.empty();
        }
        return Optional.of(new Spending(
                LocalDate.parse(parts.group(1)), Long.parseLong(parts.group(2)), Long.parseLong(parts.group(3))));
    }

    String metadata() {
        return FORMAT + day + " " + tokens + "/" + budget;
    }

    /** The day never goes back, or an instance whose clock is behind would start the count again. */
    Spending on(LocalDate today) {
        return today.isAfter(day) ? new Spending(today, 0, budget) : this;
    }

    Spending withBudget(long newBudget) {
        return new Spending(day, tokens, newBudget);
    }

    Spending plus(long more) {
        return new Spending(day, Math.max(0, tokens + more), budget);
    }

    long left() {
        return Math.max(0, budget - tokens);
    }
}
