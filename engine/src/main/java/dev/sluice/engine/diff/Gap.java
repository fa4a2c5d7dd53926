package dev.sluice.engine.diff;

import dev.sluice.engine.json.JsonValues;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * A way in which a writer's schema allows what a reader's does not. With the new version as the writer that breaks
 * consumers; with the old one as the writer, the new version has only become stricter.
 *
 * @param loosened the change, if the writer is the new version
 * @param tightened the change, if the writer is the old version
 */
record Gap(String pointer, String loosened, String tightened) {
    static List<Gap> here(String loosened, String tightened) {
        return List.of(new Gap("", loosened, tightened));
    }

    static List<Gap> unproven(String what) {
        return here("cannot be proven to still meet " + what, "has new or changed " + what);
    }

    static List<Gap> under(String step, List<Gap> gaps) {
        return gaps.stream()
                .map(gap -> new Gap(JsonValues.pointer("", step) + gap.pointer, gap.loosened, gap.tightened))
                .toList();
    }

    /** Where any one of several proofs would do, the one that comes closest. */
    static List<Gap> fewest(Stream<List<Gap>> attempts, List<Gap> otherwise) {
        return attempts.min(Comparator.comparingInt(List::size)).orElse(otherwise);
    }
}
