package dev.sluice.engine.read;

/**
 * What one output may cost in memory, over all of its candidates and the JSON inside their strings. Its size in bytes
 * is no bound: two characters can make an object, and one more a repair. For one thread.
 */
public final class Allowance {
    /** Whole numbers and literals are no parts, since they cost little more than their text. */
    public static final int MAX_PARTS = 700_000;

    public static final int MAX_REPAIRS = 100_000;

    /** A repair whose pointer is longer counts as several. */
    private static final int CHARACTERS_PER_REPAIR = 100;

    private int parts;
    private long repairs;

    static Allowance unlimited() {
        Allowance allowance = new Allowance();
        allowance.parts = Integer.MIN_VALUE;
        return allowance;
    }

    /** Counts an object, a list, a key, a string or a decimal, and says whether there was room for it. */
    public boolean takePart() {
        return ++parts <= MAX_PARTS;
    }

    /** Counts a change that is to be listed, and says whether there was room for it. */
    public boolean takeRepair(String pointer) {
        repairs += 1 + pointer.length() / CHARACTERS_PER_REPAIR;
        return repairs <= MAX_REPAIRS;
    }

    public boolean isSpent() {
        return parts > MAX_PARTS || repairs > MAX_REPAIRS;
    }
}
