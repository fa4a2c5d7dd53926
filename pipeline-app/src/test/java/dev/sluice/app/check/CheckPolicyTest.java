package dev.sluice.app.check;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckPolicyTest {
    @Test
    void showsRulesAndCopiesWithOneLineForEachInput(@TempDir Path folder) throws IOException {
        String answer = "{\"status\": \"success\", \"category\": null, \"confidence\": %s, \"tags\": []}";
        List<String> events = new ArrayList<>();
        for (String confidence : List.of("0.90", "0.1")) {
            events.add(new ObjectMapper()
                    .writeValueAsString(Map.of(
                            "request_id",
                            confidence,
                            "schema",
                            Map.of("name", "classification", "version", 2),
                            "output",
                            answer.formatted(confidence))));
        }
        CheckRun run = CheckRun.of(Path.of("../schemas/contracts"), Files.write(folder.resolve("in.jsonl"), events));

        assertThat(run.column("/reason")).containsExactly("", "review_requested");
        assertThat(run.column("/converted/0/converted_from")).containsExactly("v2", "");
        assertThat(run.column("/converted/0/deprecated/replacement")).containsExactly("v2", "");
        assertThat(run.out()).contains("{\"tags\":[],\"status\":\"success\",\"category\":null,\"confidence\":0.90}");
        assertThat(run.err()).contains("conversions: 1 made, 0 failed");
    }
}
