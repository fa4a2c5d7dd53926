package dev.sluice.app.guarantees;

import java.util.ArrayList;
import java.util.List;

/** One promise. It sees each outcome once, and keeps a few bits for each input at most. */
abstract class Guarantee {
    private static final int EXAMPLES = 20;

    private final List<String> violations = new ArrayList<>();

    abstract void see(Outcome outcome);

    /** What is not yet as it must be when all is done. Later records may still put it right. */
    List<String> outstanding() {
        return List.of();
    }

    /** What no later record can put right; only the first few. */
    final List<String> violations() {
        return violations;
    }

    final void require(boolean holds, Object subject, String otherwise) {
        if (!holds && violations.size() < EXAMPLES) {
            violations.add(subject + " " + otherwise);
        }
    }
}
