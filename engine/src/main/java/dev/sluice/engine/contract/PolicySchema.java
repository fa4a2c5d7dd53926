package dev.sluice.engine.contract;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.engine.verdict.Problem;
import dev.sluice.events.RawEvent;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Checks a policy against the JSON Schema that is published for editors. */
final class PolicySchema {
    private static final int MAX_TYPOS = 3;
    private static final Contract SCHEMA = load();

    private PolicySchema() {}

    /** Reports each fault to the file, and gives the pointers at fault. */
    static Set<String> check(JsonNode policy, PolicyFile file) {
        Set<String> pointers = new HashSet<>();
        for (Problem problem : SCHEMA.problems(policy)) {
            pointers.add(problem.pointer());
            file.fault(
                    problem.pointer(),
                    problem.code().equals("additional_properties") ? unknownKey(problem.pointer()) : problem.message());
        }
        return pointers;
    }

    private static String unknownKey(String pointer) {
        int slash = pointer.lastIndexOf('/');
        String key = pointer.substring(slash + 1).replace("~1", "/").replace("~0", "~");
        String place =
                pointer.substring(0, slash).replace("/", "/properties/").replaceAll("/properties/\\d+", "/items");
        List<String> known = SCHEMA.root()
                .json()
                .at(place + "/properties")
                .propertyStream()
                .map(Map.Entry::getKey)
                .toList();
        Function<String, Integer> distance =
                name -> LevenshteinDistance.getDefaultInstance().apply(Names.fold(name), Names.fold(key));
        return "unknown key " + key
                + known.stream()
                        .filter(name -> distance.apply(name) <= Math.min(MAX_TYPOS, name.length() / 2))
                        .min(Comparator.comparing(distance))
                        .map(name -> "; did you mean " + name + "?")
                        .orElse("; the keys here are " + String.join(", ", known));
    }

    private static Contract load() {
        try (InputStream in = RawEvent.class.getResourceAsStream("/dev/sluice/policy.schema.json")) {
            byte[] schema = Objects.requireNonNull(in).readAllBytes();
            return Contract.of(new ContractId("policy", "v1"), new String(schema, StandardCharsets.UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
