package dev.sluice.app.quality;

import dev.sluice.app.client.UrlOption;
import dev.sluice.app.settings.SettingsOptions;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags of {@code metrics} and {@code gate}. Each filter is the API's parameter of the same name. Negative orders put them before the common flags in the help. */
final class QualityOptions {
    final Map<String, String> query = new LinkedHashMap<>();

    @Option(names = "--json", order = -10, description = "Write one JSON document.")
    boolean json;

    @Mixin
    UrlOption url = new UrlOption();

    @Option(
            names = "--bootstrap-servers",
            paramLabel = "LIST",
            order = -8,
            description = "Read the metrics topic of this cluster instead.")
    @Nullable
    String bootstrapServers;

    @Mixin
    SettingsOptions settings = new SettingsOptions();

    @Option(names = "--contract", paramLabel = "NAME[:VERSION]", order = -25, description = "Only this contract.")
    void contract(String value) {
        query.put("contract", value);
    }

    @Option(
            names = "--since",
            paramLabel = "WHEN",
            order = -24,
            description = "The start: an age such as 15m or 7d, a date or a time.")
    void since(String value) {
        query.put("since", value);
    }

    @Option(names = "--until", paramLabel = "WHEN", order = -23, description = "The end (default: now).")
    void until(String value) {
        query.put("until", value);
    }

    @Option(names = "--model", paramLabel = "NAME", order = -22, description = "Only this model.")
    void model(String value) {
        query.put("model", value);
    }

    @Option(names = "--prompt-version", paramLabel = "NAME", order = -21, description = "Only this prompt version.")
    void promptVersion(String value) {
        query.put("prompt_version", value);
    }

    @Option(names = "--project", paramLabel = "NAME", order = -20, description = "Only this project.")
    void project(String value) {
        query.put("project", value);
    }

    @Option(names = "--task-type", paramLabel = "NAME", order = -19, description = "Only this task type.")
    void taskType(String value) {
        query.put("task_type", value);
    }

    @Option(
            names = "--input-length",
            paramLabel = "BAND",
            order = -18,
            description = "Only this band of input tokens, such as 1000-3999.")
    void inputLength(String value) {
        query.put("input_length", value);
    }

    @Option(
            names = "--output-length",
            paramLabel = "BAND",
            order = -17,
            description = "Only this band of output tokens.")
    void outputLength(String value) {
        query.put("output_length", value);
    }
}
