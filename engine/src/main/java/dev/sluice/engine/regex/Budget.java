package dev.sluice.engine.regex;

/** The work that one job may still do. Counted in steps, never in time, so that every machine gives one verdict. */
public final class Budget {
    private long left;

    public Budget(long steps) {
        left = steps;
    }

    void grant(long steps) {
        left += steps;
    }

    /** Counts work as done.
     *
     * @throws TooComplexException once more has been spent than granted */
    public void spend(long steps) {
        left -= steps;
        if (left < 0) {
            throw new TooComplexException();
        }
    }
}
