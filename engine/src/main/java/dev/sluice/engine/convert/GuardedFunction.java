package dev.sluice.engine.convert;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.schibsted.spt.data.jslt.Function;
import com.schibsted.spt.data.jslt.impl.NodeUtils;
import java.util.Set;

/** One of JSLT's own functions, which pays for its work beforehand and keeps the digits of numbers. */
record GuardedFunction(Function function) implements Function {
    /** These take the same time on any value, and are common in loops. */
    private static final Set<String> CONSTANT_TIME =
            Set.of("size", "get-key", "not", "boolean", "is-array", "is-object", "is-string");

    private static final ObjectMapper EXACT = JsonMapper.builder()
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
            .build();

    @Override
    public String getName() {
        return function.getName();
    }

    @Override
    public int getMinArguments() {
        return function.getMinArguments();
    }

    @Override
    public int getMaxArguments() {
        return function.getMaxArguments();
    }

    @Override
    public JsonNode call(JsonNode input, JsonNode[] args) {
        if (!CONSTANT_TIME.contains(getName())) {
            payFor(args);
        }
        JsonNode exact = ExactNumbers.call(getName(), args);
        if (exact != null) {
            return exact;
        } else if (getName().equals("from-json") && args[0].isTextual()) {
            try {
                JsonNode parsed = EXACT.readTree(args[0].textValue());
                return parsed.isMissingNode() ? function.call(input, args) : parsed;
            } catch (JsonProcessingException e) {
                // JSLT has the fallback, or the error, for text that is not JSON.
                return function.call(input, args);
            }
        }
        return function.call(input, args);
    }

    private void payFor(JsonNode[] args) {
        for (JsonNode arg : args) {
            Meter.weigh(arg);
        }
        switch (getName()) {
            case "test", "capture", "split" -> Meter.countMatches(text(args[1]), text(args[0]));
            case "replace" ->
                Meter.spendOnText(Meter.countMatches(text(args[1]), text(args[0]))
                        * text(args[2]).length());
            case "join" ->
                Meter.spendOnText((long) args[0].size() * text(args[1]).length());
            case "contains" ->
                Meter.spendOnText(
                        args[1].isTextual()
                                ? (long) text(args[0]).length() * text(args[1]).length() / 64
                                : 0);
            default -> {}
        }
    }

    private static String text(JsonNode value) {
        return NodeUtils.toString(value, false);
    }
}
