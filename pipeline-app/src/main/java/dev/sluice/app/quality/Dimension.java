package dev.sluice.app.quality;

import dev.sluice.engine.contract.ContractId;
import dev.sluice.engine.json.JsonValues;
import dev.sluice.engine.verdict.Coded;
import dev.sluice.topology.metrics.Group;
import dev.sluice.topology.quality.Split;
import org.jspecify.annotations.Nullable;

/** What figures can be filtered and divided by: the four names of a group, and the splits within it. */
enum Dimension implements Coded {
    CONTRACT(null),
    SCHEMA_VERSION(null),
    MODEL(null),
    PROMPT_VERSION(null),
    PROJECT(Split.PROJECT),
    TASK_TYPE(Split.TASK_TYPE),
    INPUT_LENGTH(Split.INPUT_LENGTH),
    OUTPUT_LENGTH(Split.OUTPUT_LENGTH);

    final @Nullable Split split;

    Dimension(@Nullable Split split) {
        this.split = split;
    }

    /** Empty for a split, which has many values in one group. */
    String in(Group group) {
        return switch (this) {
            case CONTRACT -> group.schemaName();
            case SCHEMA_VERSION -> group.schemaVersion();
            case MODEL -> group.model();
            case PROMPT_VERSION -> group.promptVersion();
            default -> "";
        };
    }

    /** A value that a user gave, as records spell it. */
    String spelled(String value) {
        if (this == SCHEMA_VERSION) {
            return new ContractId("", value).version();
        }
        return split == null ? value : JsonValues.excerpt(value);
    }

    String words() {
        return code().replace('_', ' ');
    }
}
