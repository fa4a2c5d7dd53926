package dev.sluice.benchmarks.inputs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.engine.Engine;
import dev.sluice.engine.contract.Contracts;
import dev.sluice.engine.event.Admission;
import dev.sluice.engine.event.Intake;
import dev.sluice.engine.verdict.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WorkloadTest {
    private static final Path EXAMPLES = Path.of("../schemas/contracts");

    @TempDir
    Path folder;

    @Test
    void seedsTheSameMixOfOutcomesEveryTime() throws IOException {
        Workload workload = SeededReviews.of(EXAMPLES, folder);
        Intake intake = new Intake(Contracts.load(folder));

        Map<String, Long> routes = workload.samples().stream()
                .collect(Collectors.groupingBy(sample -> route(intake, sample), Collectors.counting()));

        assertThat(SeededReviews.of(EXAMPLES, folder)).isEqualTo(workload);
        assertThat(routes.get("held")).isBetween(160L, 240L);
        assertThat(routes.get("rule_repair")).isBetween(160L, 240L);
        assertThat(workload.valid().samples()).hasSizeBetween(720, 880);
        assertThat(route(intake, SeededReviews.needingModel())).isEqualTo("held");
    }

    @Test
    void goesRoundACorpusWithNewIdsAndNoLabels() throws IOException {
        Files.writeString(folder.resolve("cases.jsonl"), """
                {"contract": "a", "output": "[1", "model": "m", "finish_reason": "length", "expect": "hold"}
                {"contract": "b", "output": "2", "model": null}
                """);

        Path events = Workload.ofCorpus(folder).write(folder.resolve("events.jsonl"), 3);

        assertThat(events).hasContent("""
                {"request_id":"req-0","model":"m","prompt_version":"v1","schema":{"name":"a","version":"v1"},"output":"[1","finish_reason":"length"}
                {"request_id":"req-1","model":"unknown","prompt_version":"v1","schema":{"name":"b","version":"v1"},"output":"2"}
                {"request_id":"req-2","model":"m","prompt_version":"v1","schema":{"name":"a","version":"v1"},"output":"[1","finish_reason":"length"}
                """);
    }

    private static String route(Intake intake, Sample sample) {
        Admission.Accepted response = (Admission.Accepted) intake.admit(sample.event(0));
        return Engine.check(response.contract(), response.answer()) instanceof Verdict.Delivered delivered
                ? delivered.route().code()
                : "held";
    }
}
