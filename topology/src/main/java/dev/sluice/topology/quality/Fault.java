package dev.sluice.topology.quality;

import dev.sluice.engine.verdict.Coded;
import java.util.regex.Pattern;

/** The lists of a metrics record that say what went wrong. A response counts at most once under each name. */
public enum Fault implements Coded {
    FAILURE_REASONS,
    FAILING_FIELDS,
    REPAIR_KINDS;

    private static final Pattern INDEX = Pattern.compile("/\\d+(?=/|$)");

    /** The pointer with a star for each list index, so that all items of a list count as one field. */
    public static String anyIndex(String pointer) {
        return INDEX.matcher(pointer).replaceAll("/*");
    }
}
