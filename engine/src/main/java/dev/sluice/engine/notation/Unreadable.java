package dev.sluice.engine.notation;

/** The text is not in the notation that is being tried. Never leaves this package. */
final class Unreadable extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** Far above any hand-made layout, and low enough for every recursion over the result. */
    private static final int MAX_DEPTH = 64;

    Unreadable() {
        super(null, null, false, false);
    }

    static void unless(boolean condition) {
        if (!condition) {
            throw new Unreadable();
        }
    }

    static void pastDepth(int depth) {
        unless(depth <= MAX_DEPTH);
    }
}
