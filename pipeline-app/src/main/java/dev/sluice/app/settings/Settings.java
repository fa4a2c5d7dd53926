package dev.sluice.app.settings;

import dev.sluice.app.cli.CommandFailure;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.apache.commons.text.similarity.LevenshteinDistance;
import org.jspecify.annotations.Nullable;

/** Checked settings. Loads no Kafka class, so that commands without a broker start quickly. */
public final class Settings {
    private static final String KAFKA = "kafka.";

    private final Map<Setting<?>, String> texts = new HashMap<>();
    private final Map<String, String> kafka = new HashMap<>();
    private final Set<Setting<?>> invalid = new HashSet<>();
    private final List<String> faults = new ArrayList<>();

    private Settings() {}

    /**
     * Reads the file, the variables and the flags, each of which overrides the one before.
     *
     * @param flags by the name of the setting, which with dashes is also that of the flag; empty for a flag that is not given
     * @throws CommandFailure naming every setting that is unknown, invalid, or required and absent
     */
    public static Settings load(
            @Nullable Path file, Map<String, String> environment, Map<String, String> flags, Setting<?>... required) {
        return load(file, environment, flags, settings -> List.of(), required);
    }

    static Settings load(
            @Nullable Path file,
            Map<String, String> environment,
            Map<String, String> flags,
            Function<Settings, List<String>> check,
            Setting<?>... required) {
        Settings settings = new Settings();
        if (file != null) {
            SettingsFile.read(file, settings.faults).forEach(settings::take);
        }
        Variables.read(environment).forEach(settings::take);
        flags.forEach((name, text) -> settings.take(new Entry(name, text, "command line")));
        for (Setting<?> setting : required) {
            if (settings.find(setting).isEmpty() && !settings.invalid.contains(setting)) {
                String flag = setting.name().replaceAll("[._]", "-");
                settings.faults.add("%s is not set: give %s, %s or a line in the settings file"
                        .formatted(
                                setting.name(),
                                flags.containsKey(flag) ? "--" + flag : "--set " + setting.name() + "=...",
                                setting.variable()));
            }
        }
        settings.faults.addAll(check.apply(settings));
        if (!settings.faults.isEmpty()) {
            throw CommandFailure.usage("the settings cannot be used:\n  " + String.join("\n  ", settings.faults));
        }
        return settings;
    }

    /** The value of a setting that has a default or was required. */
    public <T> T get(Setting<T> setting) {
        return find(setting).orElseThrow(() -> new IllegalStateException(setting.name() + " has no value"));
    }

    public <T> Optional<T> find(Setting<T> setting) {
        return Optional.ofNullable(texts.get(setting))
                .or(() -> Optional.ofNullable(setting.defaultText()))
                .map(setting.type().parser());
    }

    public boolean isSet(Setting<?> setting) {
        return texts.containsKey(setting);
    }

    /** The same settings, with a value for one that is not set. An empty text gives none. */
    public Settings withFallback(Setting<?> setting, String text) {
        Settings copy = new Settings();
        copy.take(setting, new Entry(setting.name(), text, "fallback"));
        copy.texts.putAll(texts);
        copy.kafka.putAll(kafka);
        return copy;
    }

    /** What was set under {@code kafka}, by Kafka's own names. May hold secrets. */
    public Map<String, String> kafka() {
        return Map.copyOf(kafka);
    }

    private void take(Entry entry) {
        // Kafka's own name for the cluster is the same setting as ours.
        String variable = Setting.variableFor(entry.name().replaceFirst("^kafka\\.(?=bootstrap.servers$)", ""));
        Optional<Setting<?>> declared = Catalog.all().stream()
                .filter(setting -> setting.variable().equals(variable))
                .findAny();
        if (declared.isPresent()) {
            take(declared.get(), entry);
        } else if (entry.name().startsWith(KAFKA)) {
            kafka.put(entry.name().substring(KAFKA.length()), entry.text());
        } else {
            faults.add(unknown(entry, variable));
        }
    }

    private void take(Setting<?> setting, Entry entry) {
        String text = entry.text().strip();
        // Compose files and charts write an empty value for "not set".
        if (text.isEmpty()) {
            return;
        }
        try {
            var unused = setting.type().parser().apply(text);
            texts.put(setting, text);
        } catch (IllegalArgumentException e) {
            // The value stays out of the message: it may be a secret in the wrong place.
            invalid.add(setting);
            faults.add("%s: %s must be %s"
                    .formatted(entry.place(), setting.name(), setting.type().expected()));
        }
    }

    private static String unknown(Entry entry, String variable) {
        boolean isVariable = entry.place().equals(variable);
        LevenshteinDistance distance = LevenshteinDistance.getDefaultInstance();
        String bare = variable.substring(Setting.VARIABLE_PREFIX.length());
        String suggestion = Catalog.all().stream()
                .filter(setting -> distance.apply(setting.variable(), variable) <= Math.min(3, bare.length() / 2)
                        || (!bare.isEmpty() && setting.variable().contains(bare)))
                .min(Comparator.comparing(setting -> distance.apply(setting.variable(), variable)))
                .map(setting -> "; did you mean " + (isVariable ? setting.variable() : setting.name()) + "?")
                .orElse("; docs/settings.md lists them all");
        return entry.place() + ": unknown setting" + (isVariable ? "" : " " + entry.name()) + suggestion;
    }
}
