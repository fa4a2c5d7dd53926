package dev.sluice.app.repair;

import java.time.LocalDate;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The tokens of one day in UTC, as kept in the metadata of the worker's commit.
 *
 * @param tokens those spent, and the worst case of every call whose cost is not known
 */
record Spending(LocalDate day, long tokens, long budget) {
    private static final Pattern METADATA = Pattern.compile("(\\d{4}-\\d\\d-\\d\\d) (\\d{1,18})/(\\d{1,18})");

    static Optional<Spending> parse(String metadata) {
        Matcher parts = METADATA.matcher(metadata);
        if (!parts.matches()) {
            return Optional.empty();
        }
        return Optional.of(new Spending(
                LocalDate.parse(parts.group(1)), Long.parseLong(parts.group(2)), Long.parseLong(parts.group(3))));
    }

    String metadata() {
        return day + " " + tokens + "/" + budget;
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
