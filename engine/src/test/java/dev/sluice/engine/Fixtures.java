package dev.sluice.engine;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.sluice.engine.contract.Contract;
import dev.sluice.engine.contract.ContractId;
import dev.sluice.engine.fidelity.Original;
import dev.sluice.engine.verdict.Answer;
import dev.sluice.engine.verdict.Finish;
import dev.sluice.engine.verdict.Verdict;

/** What the engine's tests share. Jackson is the independent judge of what a text means. */
public final class Fixtures {
    public static final JsonMapper JACKSON = JsonMapper.builder()
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS, DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .enable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION)
            .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
            .build();

    private Fixtures() {}

    public static Contract contract(String schema) {
        return Contract.of(new ContractId("test", "v1"), schema);
    }

    public static JsonNode parse(String json) {
        try {
            return JACKSON.readTree(json);
        } catch (JsonProcessingException e) {
            throw new AssertionError("not strict JSON: " + json, e);
        }
    }

    /** Null where the answer is delivered, or gets no format repair. */
    public static Original original(Contract contract, Answer answer) {
        return Engine.checkSchema(contract, answer) instanceof Verdict.Held held
                ? Original.of(contract, answer, held)
                : null;
    }

    public static Verdict check(Contract contract, String output) {
        return Engine.check(contract, new Answer(output, Finish.UNKNOWN));
    }
}
