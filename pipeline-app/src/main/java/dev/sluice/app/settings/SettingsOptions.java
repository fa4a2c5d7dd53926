package dev.sluice.app.settings;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/**
 * Mixed into every command that reads settings. An option of that command whose name spells a setting, as
 * {@code --http-port} does, is that setting's flag.
 */
public final class SettingsOptions {
    @Spec(Spec.Target.MIXEE)
    @SuppressWarnings("NullAway.Init") // picocli sets it
    private CommandSpec command;

    @Option(names = "--config", paramLabel = "FILE", description = "A YAML file of settings.")
    private @Nullable Path file;

    @Option(names = "--set", paramLabel = "NAME=VALUE", description = "Any setting, such as topics.prefix=staging.")
    private Map<String, String> assignments = new LinkedHashMap<>();

    public Settings load(Setting<?>... required) {
        return load(settings -> List.of(), required);
    }

    /** The check gives further faults, which are reported with the rest. */
    public Settings load(Function<Settings, List<String>> check, Setting<?>... required) {
        Map<String, String> flags = new LinkedHashMap<>(assignments);
        for (OptionSpec option : command.options()) {
            String name = option.longestName().substring("--".length());
            String variable = Setting.variableFor(name);
            Object value = option.getValue();
            if (Catalog.all().stream().anyMatch(setting -> setting.variable().equals(variable))) {
                if (value == null) {
                    flags.putIfAbsent(name, "");
                } else {
                    flags.put(name, value.toString());
                }
            }
        }
        return Settings.load(file, System.getenv(), flags, check, required);
    }
}
