package dev.sluice.engine.lint;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.sluice.engine.contract.Names;
import dev.sluice.engine.contract.SchemaNode;
import dev.sluice.engine.json.JsonValues;
import dev.sluice.engine.variant.Subschemas;
import dev.sluice.engine.variant.ValueType;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.apache.commons.text.similarity.LevenshteinDistance;
import org.jspecify.annotations.Nullable;

/** Finds keywords that enforce nothing, which JSON Schema passes over in silence. */
final class Spelling {
    private static final List<String> KEYWORDS = words("""
            type enum const multipleOf maximum exclusiveMaximum minimum exclusiveMinimum maxLength minLength pattern
            format items prefixItems additionalItems unevaluatedItems maxItems minItems uniqueItems contains minContains
            maxContains maxProperties minProperties required properties patternProperties additionalProperties
            unevaluatedProperties dependencies dependentRequired dependentSchemas propertyNames if then else allOf anyOf
            oneOf not $ref $dynamicRef $recursiveRef""");
    private static final List<String> NOTES = words("""
            $schema $id $anchor $dynamicAnchor $recursiveAnchor $vocabulary $comment $defs definitions title description
            default examples example deprecated readOnly writeOnly contentMediaType contentEncoding contentSchema
            discriminator markdownDescription enumDescriptions enumNames propertyOrdering property_ordering id name""");
    private static final List<String> FORMATS = words("""
            date time date-time duration email idn-email hostname idn-hostname ipv4 ipv6 uri uri-reference iri
            iri-reference uuid uri-template json-pointer relative-json-pointer regex""");

    /** What other schema languages call these keywords. */
    private static final Map<String, String> FOREIGN = Map.of(
            "min", "minimum",
            "max", "maximum",
            "ge", "minimum",
            "le", "maximum",
            "gt", "exclusiveMinimum",
            "lt", "exclusiveMaximum",
            "regex", "pattern",
            "choices", "enum",
            "fields", "properties",
            "unique", "uniqueItems");

    private Spelling() {}

    private static List<String> words(String text) {
        return Pattern.compile("\\s+").splitAsStream(text).toList();
    }

    static void check(SchemaNode schema, Consumer<Finding> report) {
        for (Map.Entry<String, JsonNode> entry : schema.json().properties()) {
            String key = entry.getKey();
            if (schema.enforces(key) || NOTES.contains(key) || key.startsWith("x-")) {
                continue;
            }
            String place = JsonValues.pointer(schema.location(), key);
            if (KEYWORDS.contains(key)) {
                ignored(schema, key, place, report);
            } else {
                unknown(schema, key, place, report);
            }
        }
        String format = Subschemas.value(schema, "format").asText();
        if (!format.isEmpty()
                && !FORMATS.contains(format)
                && !schema.enforces("pattern")
                && ValueType.allowedBy(schema).contains(ValueType.STRING)) {
            String meant = nearest(format.equals("url") ? "uri" : format, FORMATS);
            String place = schema.location() + "/format";
            String message = "the format " + format + " is not known, so any text passes";
            report.accept(
                    meant != null
                            ? Finding.error(place, "unknown_format", message, "write " + meant)
                            : Finding.advice(place, Advice.UNKNOWN_FORMAT, message, "add a pattern"));
        }
    }

    private static void ignored(SchemaNode schema, String key, String place, Consumer<Finding> report) {
        SchemaNode target = schema.referenced();
        if (target != null && schema.json().path(key).equals(target.json().path(key))) {
            return;
        }
        String remedy = key.equals("additionalItems")
                ? "write prefixItems and items"
                : "declare the 2020-12 dialect in $schema";
        String where = target != null ? " beside $ref in this dialect" : " in this dialect";
        report.accept(Finding.error(place, "ignored_keyword", key + " has no effect" + where, remedy));
    }

    private static void unknown(SchemaNode schema, String key, String place, Consumer<Finding> report) {
        JsonNode value = schema.json().path(key);
        String message = key + " is not a keyword, so it enforces nothing";
        String meant = FOREIGN.containsKey(key) ? FOREIGN.get(key) : nearest(key, KEYWORDS);
        if (key.equals("nullable")) {
            if (value.booleanValue() && !schema.accepts(NullNode.getInstance())) {
                report.accept(Finding.error(
                        place, "unknown_keyword", "nullable is not a keyword, so null fails", "add \"null\" to type"));
            }
        } else if (meant != null) {
            report.accept(Finding.error(place, "misspelled_keyword", message, "write " + meant));
        } else if (value.path("type").isTextual()) {
            report.accept(Finding.error(place, "misplaced_field", message, "move the field under properties"));
        } else {
            String note = nearest(key, NOTES);
            String remedy = note != null ? "write " + note : "remove it, or name it x-" + key;
            report.accept(Finding.advice(place, Advice.UNKNOWN_KEYWORD, message, remedy));
        }
    }

    /** The known word that a slip of the hand would turn into this one. */
    static @Nullable String nearest(String word, Collection<String> known) {
        String folded = Names.fold(word);
        LevenshteinDistance distance = new LevenshteinDistance(folded.length() < 4 ? 0 : folded.length() < 7 ? 1 : 2);
        Function<String, Integer> apart = candidate -> isShuffle(folded, Names.fold(candidate))
                ? 1
                : distance.apply(folded, Names.fold(candidate).replace("$", ""));
        return known.stream()
                .filter(candidate -> apart.apply(candidate) >= 0)
                .min(Comparator.comparing(apart))
                .orElse(null);
    }

    private static boolean isShuffle(String one, String other) {
        return one.length() == other.length()
                && !one.equals(other)
                && Arrays.equals(
                        one.chars().sorted().toArray(), other.chars().sorted().toArray());
    }
}
