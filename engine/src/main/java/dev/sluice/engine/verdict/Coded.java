package dev.sluice.engine.verdict;

import java.util.Locale;

/** An enum whose constants are public names: each appears in records and policy files in lower case. */
public interface Coded {
    String name();

    default String code() {
        return name().toLowerCase(Locale.ROOT);
    }
}
