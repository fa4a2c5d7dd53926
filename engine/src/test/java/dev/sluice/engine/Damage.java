package dev.sluice.engine;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Set;

/** The ways in which models break a document, and a writer that commits them. */
enum Damage {
    FENCE,
    PROSE,
    REASONING,
    SINGLE_QUOTES,
    BARE_KEYS,
    INNER_QUOTES,
    RAW_NEWLINES,
    STRAY_BACKSLASHES,
    MISSING_COMMAS,
    TRAILING_COMMAS,
    COMMENTS,
    PYTHON,
    FULL_WIDTH,
    DOUBLED_BRACES;

    static String write(JsonNode document, Set<Damage> damage) {
        String text = value(document, damage);
        text = damage.contains(FENCE) ? "```json\n" + text + "\n```" : text;
        text = damage.contains(PROSE) ? "Here is the {result}:\n" + text + "\nAnything else?" : text;
        return damage.contains(REASONING) ? "<think>Maybe {\"a\": 0}.</think>" + text : text;
    }

    private static String value(JsonNode value, Set<Damage> damage) {
        if (value.isTextual()) {
            return string(value.textValue(), damage);
        }
        if (value.isArray()) {
            return "["
                    + join(value.valueStream().map(item -> value(item, damage)).toList(), damage) + "]";
        }
        if (value.isObject()) {
            String colon = damage.contains(FULL_WIDTH) ? "：" : ": ";
            List<String> members = value.propertyStream()
                    .map(member -> (damage.contains(BARE_KEYS) ? member.getKey() : string(member.getKey(), damage))
                            + colon
                            + value(member.getValue(), damage))
                    .toList();
            return (damage.contains(DOUBLED_BRACES) ? "{{%s}}" : "{%s}").formatted(join(members, damage));
        }
        String json = value.toString();
        return damage.contains(PYTHON)
                ? json.replace("true", "True").replace("false", "False").replace("null", "None")
                : json;
    }

    private static String join(List<String> parts, Set<Damage> damage) {
        String comma = damage.contains(MISSING_COMMAS) ? "" : damage.contains(FULL_WIDTH) ? "，" : ",";
        String trailing = damage.contains(TRAILING_COMMAS) && !parts.isEmpty() ? "," : "";
        return String.join(comma + (damage.contains(COMMENTS) ? " // a note\n" : "\n"), parts) + trailing;
    }

    private static String string(String text, Set<Damage> damage) {
        String quote = damage.contains(SINGLE_QUOTES) ? "'" : "\"";
        String written = damage.contains(STRAY_BACKSLASHES) ? text : text.replace("\\", "\\\\");
        written = damage.contains(RAW_NEWLINES) ? written : written.replace("\n", "\\n");
        return quote + (damage.contains(INNER_QUOTES) ? written : written.replace(quote, "\\" + quote)) + quote;
    }
}
