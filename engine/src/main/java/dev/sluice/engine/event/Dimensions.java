package dev.sluice.engine.event;

/** What a response is counted by, beside its contract. Each is {@link #UNKNOWN} where the event does not say. */
public record Dimensions(String model, String promptVersion, String project, String taskType) {
    public static final String UNKNOWN = "unknown";
}
