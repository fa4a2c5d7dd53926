package dev.sluice.engine.notation;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/**
 * Reads what a model wrote in place of JSON. Nothing is delivered from these readings: they are only what a repair
 * model's reply must agree with. So each keeps all that the text says, and gives up where it cannot.
 */
public final class Notations {
    private static final int LONGEST_BARE_ANSWER = 40;

    /** An ellipsis in the place of a line, a row, an element or the last items of a list. */
    private static final Pattern OMISSION = Pattern.compile(
            "(?m)(?:^[ \\t]*+(?:[-*+•|#]|\\d{1,3}[.)])?|[,>])[ \\t]*+(?:\\.{3}|…)[ \\t]*+(?:$|[|\\]<])");

    private Notations() {}

    /** Each way to read the text as XML, YAML, Markdown or code. */
    public static Readings read(String body, Predicate<String> isField) {
        if (OMISSION.matcher(body).find()) {
            return Readings.none();
        } else if (body.startsWith("<")) {
            return Readings.of(attempt(() -> Xml.read(body)));
        } else if (body.length() <= LONGEST_BARE_ANSWER && body.matches("[\\p{L}\\p{N}_.+-]+")) {
            return Readings.of(List.of(LooseText.of(body)));
        }
        return new Readings(List.of(
                () -> attempt(() -> Yaml.read(body)),
                () -> attempt(() -> Outline.read(body, isField)),
                () -> body.startsWith("{") ? readBroken(body) : attempt(() -> Code.read(body))));
    }

    /** The reading, if there is one, of JSON that lacks a quote or a bracket. */
    public static List<JsonNode> readBroken(String json) {
        List<JsonNode> code = attempt(() -> Code.read(json));
        return code.isEmpty() ? attempt(() -> BrokenJson.read(json)) : code;
    }

    /** Whether the text has the start of a call with named arguments. */
    public static boolean opensCall(String text) {
        return Code.opensCall(text);
    }

    /** Whether the text gives values in labelled lines, beyond a remark such as "Note: ...". */
    public static boolean hasLabelledValues(String text, Predicate<String> isField) {
        List<Line> labelled = text.lines()
                .map(line -> Line.of(line, isField))
                .filter(line -> line.key() != null && !line.text().isEmpty())
                .toList();
        return labelled.size() > 2 || labelled.stream().anyMatch(line -> isField.test(String.valueOf(line.key())));
    }

    private static List<JsonNode> attempt(Supplier<JsonNode> reader) {
        try {
            JsonNode reading = reader.get();
            return reading.isContainerNode() ? List.of(reading) : List.of();
        } catch (Unreadable e) {
            return List.of();
        }
    }
}
