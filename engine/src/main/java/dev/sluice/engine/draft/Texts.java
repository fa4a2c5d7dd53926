package dev.sluice.engine.draft;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.engine.contract.Contract;
import dev.sluice.engine.contract.ContractId;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Gives strings a format or an enum, where the samples are evidence of one. */
final class Texts {
    private static final int FEWEST_FOR_ENUM = 10;
    private static final int MOST_MEMBERS = 12;
    private static final int SIGHTINGS_PER_MEMBER = 3;
    private static final Pattern LABEL = Pattern.compile("(?=.{1,32}$)\\p{L}[\\p{L}\\p{M}\\d_/-]*+(?: \\p{L}++){0,2}");
    private static final Map<String, Contract> FORMATS = new LinkedHashMap<>();

    static {
        for (String format : List.of("date-time", "date", "time", "uuid", "email", "uri")) {
            // Any "word:word" is a URI, so more is asked of the samples than the draft will ask.
            String evidence = format.equals("uri") ? ", \"pattern\": \"^https?://\"" : "";
            String schema = "{\"format\": \"" + format + "\"" + evidence + "}";
            FORMATS.put(format, Contract.of(new ContractId(format, "v1"), schema));
        }
    }

    private Texts() {}

    static void describe(List<JsonNode> values, ObjectNode schema) {
        Map<JsonNode, Long> counts = values.stream()
                .filter(JsonNode::isTextual)
                .collect(Collectors.groupingBy(value -> value, Collectors.counting()));
        for (Map.Entry<String, Contract> format : FORMATS.entrySet()) {
            if (counts.keySet().stream().allMatch(format.getValue()::accepts)) {
                schema.put("format", format.getKey());
                return;
            }
        }
        if (values.stream().allMatch(value -> value.isTextual() || value.isNull()) && isClosedSet(counts)) {
            ArrayNode members = schema.putArray("enum");
            values.stream()
                    .distinct()
                    .sorted(Comparator.comparing(JsonNode::isNull).thenComparing(value -> value.asText()))
                    .forEach(members::add);
        }
    }

    /** A value that was seen only once suggests that there are others that were not seen at all. */
    private static boolean isClosedSet(Map<JsonNode, Long> counts) {
        long sightings = counts.values().stream().mapToLong(Long::longValue).sum();
        return counts.size() >= 2
                && counts.size() <= MOST_MEMBERS
                && sightings >= Math.max(FEWEST_FOR_ENUM, SIGHTINGS_PER_MEMBER * counts.size())
                && !counts.containsValue(1L)
                && counts.keySet().stream().map(JsonNode::asText).allMatch(LABEL.asMatchPredicate());
    }
}
