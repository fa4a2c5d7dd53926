package dev.sluice.app.monitoring;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.topology.metrics.Group;
import io.micrometer.core.instrument.Tags;

/** The labels of a group, named as on the metrics topic. */
final class Labels {
    static final Tags OTHER = of(Group.OTHER);

    private Labels() {}

    static Tags of(Group group) {
        return Tags.of("model", asSent(group.model()))
                .and("prompt_version", asSent(group.promptVersion()))
                .and("schema_name", group.schemaName())
                .and("schema_version", group.schemaVersion());
    }

    /** Names that differ only in a lone surrogate would be one series, written twice. */
    private static String asSent(String name) {
        return new String(name.getBytes(UTF_8), UTF_8);
    }
}
