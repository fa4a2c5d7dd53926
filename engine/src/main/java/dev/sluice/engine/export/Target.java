package dev.sluice.engine.export;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.engine.verdict.Coded;
import java.util.Set;
import java.util.regex.Pattern;

/** Whose constrained output a schema is cut down for. */
public enum Target implements Coded {
    OPENAI,
    ANTHROPIC,
    /** What both accept. */
    PORTABLE;

    private static final Set<String> FORMATS =
            Set.of("date-time", "time", "date", "duration", "email", "hostname", "ipv4", "ipv6", "uuid");

    /** Lookaround, back references and word boundaries, which no grammar for decoding can follow. */
    private static final Pattern BEYOND_GRAMMARS = Pattern.compile("\\(\\?<?[=!]|\\\\[1-9kbB]");

    boolean bindsOpenAi() {
        return this != ANTHROPIC;
    }

    boolean bindsAnthropic() {
        return this != OPENAI;
    }

    /** Whether this constraint may stand in the exported schema. */
    boolean takes(String keyword, JsonNode value) {
        return switch (keyword) {
            case "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf", "maxItems" ->
                this == OPENAI;
            case "minItems" -> this == OPENAI || value.asDouble() <= 1;
            case "pattern" ->
                !BEYOND_GRAMMARS.matcher(value.asText().replace("\\\\", "_")).find();
            case "format" ->
                FORMATS.contains(value.asText())
                        || (this == ANTHROPIC && value.asText().equals("uri"));
            default -> false;
        };
    }
}
