package dev.sluice.app.monitoring;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.micrometer.core.instrument.Tags;

/** The labels of a group, named as on the metrics topic. */
final class Labels {
    static final Tags OTHER = of("other", "other", "other", "other");

    private Labels() {}

    static Tags of(String model, String promptVersion, String schemaName, String schemaVersion) {
        return Tags.of("model", asSent(model))
                .and("prompt_version", asSent(promptVersion))
                .and("schema_name", schemaName)
                .and("schema_version", schemaVersion);
    }

    /** Names that differ only in a lone surrogate would be one series, written twice. */
    private static String asSent(String name) {
        return new String(name.getBytes(UTF_8), UTF_8);
    }
}
