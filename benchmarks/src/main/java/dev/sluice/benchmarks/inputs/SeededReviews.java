package dev.sluice.benchmarks.inputs;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Code reviews with the faults that models commonly make: the same ones on every run. */
public final class SeededReviews {
    private static final int SAMPLES = 2_000;
    private static final String FIRST = "code_review";
    private static final String SECOND = "code_review_merge";
    private static final List<String> LEVELS = List.of("low", "medium", "high");
    private static final List<String> WORDS = List.of(("the a this cache lock request handler retries query is not"
                    + " closed checked before after when timeout index user input may leak fail under load naïve —")
            .split(" ", -1));

    private final Random random = new Random(1);

    private SeededReviews() {}

    /** Copies each version of the example contract under a name of its own, since the peers know only {@code v1}. */
    public static Workload of(Path examples, Path contracts) throws IOException {
        copy(examples.resolve("code_review/v1.schema.json"), contracts.resolve(FIRST));
        copy(examples.resolve("code_review/v2.schema.json"), contracts.resolve(SECOND));
        return new Workload(
                contracts,
                Stream.generate(new SeededReviews()::sample).limit(SAMPLES).toList());
    }

    /** A review in YAML, which no rule mends and a model can. */
    public static Sample needingModel() {
        return new Sample(FIRST, "coder-small", "summary: Renames a field.\nrisk_level: low\nissues: []", "stop");
    }

    /** What a faithful model makes of {@link #needingModel}. */
    public static String mended() {
        return "{\"summary\": \"Renames a field.\", \"risk_level\": \"low\", \"issues\": []}";
    }

    private static void copy(Path schema, Path folder) throws IOException {
        Files.copy(
                schema,
                Files.createDirectories(folder).resolve(Sample.VERSION + ".schema.json"),
                StandardCopyOption.REPLACE_EXISTING);
    }

    private Sample sample() {
        String contract = pick(List.of(FIRST, SECOND));
        String model = pick(List.of("coder-small", "coder-large", "reasoner"));
        ObjectNode review = review(contract);
        String json = random.nextBoolean() ? review.toPrettyString() : review.toString();
        int percentile = random.nextInt(100);
        return percentile < 3
                ? new Sample(contract, model, json.substring(0, json.length() * 2 / 3), "length")
                : new Sample(contract, model, spoil(json, review, percentile), "stop");
    }

    private String spoil(String json, ObjectNode review, int percentile) {
        if (percentile < 4) {
            return "I'm sorry, but I can't review this change.";
        } else if (percentile < 7) {
            return review.put("risk_level", "severe").toPrettyString();
        } else if (percentile < 10) {
            return review.without("summary").toPrettyString();
        } else if (percentile < 12) {
            return review.put("risk_level", "High").toPrettyString();
        } else if (percentile < 13) {
            return json.replace('"', '\'');
        } else if (percentile < 15) {
            return json.replaceFirst("\\. ", " in \\\\d+. ");
        } else if (percentile < 20) {
            return json.replaceFirst("\\. ", ".\n");
        } else if (percentile < 25) {
            return "<think>\n" + prose(15) + "\n</think>\n\n" + json;
        } else if (percentile < 33) {
            return "Here is my review:\n\n" + json + "\n\n" + prose(2);
        }
        return percentile < 60 ? "```json\n" + json + "\n```" : json;
    }

    private ObjectNode review(String contract) {
        ObjectNode review = JsonNodeFactory.instance.objectNode();
        review.put("summary", prose(2)).put("risk_level", pick(LEVELS));
        ArrayNode issues = review.putArray("issues");
        for (int left = random.nextInt(random.nextInt(20) == 0 ? 20 : 5); left > 0; left--) {
            issues.addObject()
                    .put("file", "src/module" + random.nextInt(50) + "/handler.py")
                    .put("line", 1 + random.nextInt(900))
                    .put("severity", pick(LEVELS))
                    .put("category", pick(List.of("security", "correctness", "style")))
                    .put("problem", prose(1))
                    .put("suggestion", prose(1));
        }
        return contract.equals(SECOND)
                ? review.put("merge_recommendation", pick(List.of("approve", "manual_review", "block")))
                : review;
    }

    private String prose(int sentences) {
        return Stream.generate(() -> Stream.generate(() -> pick(WORDS))
                        .limit(6L + random.nextInt(12))
                        .collect(Collectors.joining(" ", "Here ", ".")))
                .limit(sentences)
                .collect(Collectors.joining(" "));
    }

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
