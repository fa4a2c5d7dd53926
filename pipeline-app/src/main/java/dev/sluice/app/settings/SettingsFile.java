package dev.sluice.app.settings;

import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.reader.UnicodeReader;

/** Flattens a YAML file into entries. Values keep their text, so YAML never turns {@code no} or {@code 010} into something else. */
final class SettingsFile {
    /** Deeper than any setting, and an end to aliases that contain themselves. */
    private static final int MAX_DEPTH = 10;

    private final Path file;
    private final List<String> faults;
    private final Map<String, Entry> seen = new HashMap<>();
    private final List<Entry> entries = new ArrayList<>();

    private SettingsFile(Path file, List<String> faults) {
        this.file = file;
        this.faults = faults;
    }

    /** Gives what can be read, and adds to the faults what cannot. */
    static List<Entry> read(Path file, List<String> faults) {
        SettingsFile reading = new SettingsFile(file, faults);
        try (Reader text = new UnicodeReader(Files.newInputStream(file))) {
            for (Node document : new Yaml().composeAll(text)) {
                reading.add("", document, document, 0);
            }
        } catch (NoSuchFileException e) {
            faults.add(file + ": no such file");
        } catch (MarkedYAMLException e) {
            // The library's message quotes the line, and its problem an alias: either may be a password.
            String problem = e.getProblem().replaceFirst("(undefined alias|undefined tag handle).*", "$1");
            faults.add(reading.place(e.getProblemMark()) + ": not valid YAML: " + problem);
        } catch (IOException | YAMLException e) {
            faults.add(file + ": cannot be read as a YAML file in UTF-8");
        }
        return reading.entries;
    }

    private void add(String name, Node key, Node value, int depth) {
        String place = place(key.getStartMark());
        if (value instanceof MappingNode mapping && depth < MAX_DEPTH) {
            for (NodeTuple member : mapping.getValue()) {
                String part = member.getKeyNode() instanceof ScalarNode scalar ? scalar.getValue() : "?";
                add(name.isEmpty() ? part : name + "." + part, member.getKeyNode(), member.getValueNode(), depth + 1);
            }
        } else if (value.getTag().equals(Tag.NULL)) {
            return;
        } else if (name.isEmpty()) {
            faults.add(place + ": expected lines of the form `name: value`");
        } else if (value instanceof ScalarNode scalar) {
            add(new Entry(name, scalar.getValue(), place));
        } else if (value instanceof SequenceNode list
                && list.getValue().stream().allMatch(ScalarNode.class::isInstance)) {
            String joined = list.getValue().stream()
                    .map(item -> ((ScalarNode) item).getValue())
                    .collect(Collectors.joining(","));
            add(new Entry(name, joined, place));
        } else {
            faults.add(place + ": " + name + " must be a value or a list of values");
        }
    }

    private void add(Entry entry) {
        Entry earlier = seen.put(Setting.variableFor(entry.name()), entry);
        if (earlier != null) {
            faults.add(entry.place() + ": " + entry.name() + " is already set at " + earlier.place());
        }
        entries.add(entry);
    }

    private String place(Mark mark) {
        return file + ":" + (mark.getLine() + 1);
    }
}
