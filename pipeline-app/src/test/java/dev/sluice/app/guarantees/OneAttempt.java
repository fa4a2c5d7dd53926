package dev.sluice.app.guarantees;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The provider is asked for at most one completion for a request, and every repair by model rests on one. */
final class OneAttempt extends Guarantee {
    private final BitSet called = new BitSet();
    private final BitSet repaired = new BitSet();
    private final Map<String, Long> completionsByWindow = new HashMap<>();

    /** A call that may have cost a completion, whether or not its reply arrived. */
    void seeCall(Job job) {
        require(!called.get(job.number()), job.requestId(), "had a second completion");
        require(job.kind() == Job.Kind.YAML, job.requestId(), "needed no model");
        called.set(job.number());
    }

    @Override
    void see(Outcome outcome) {
        if (outcome.text("route").equals("model_repair")) {
            require(called.get(outcome.job().number()), outcome, "was repaired with no call");
            repaired.set(outcome.job().number());
        }
    }

    void seeMetrics(String key, JsonNode window) {
        completionsByWindow.put(key, window.path("model_completions").asLong());
    }

    /** A reply that a crash has lost is not counted, so the count has two bounds. */
    @Override
    List<String> outstanding() {
        long counted =
                completionsByWindow.values().stream().mapToLong(Long::longValue).sum();
        return repaired.cardinality() <= counted && counted <= called.cardinality()
                ? List.of()
                : List.of("the metrics have %d completions, for %d calls and %d repaired requests"
                        .formatted(counted, called.cardinality(), repaired.cardinality()));
    }
}
