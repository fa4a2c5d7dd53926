package dev.sluice.engine.fidelity;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.engine.Fixtures;
import dev.sluice.engine.contract.Contract;
import dev.sluice.engine.verdict.Answer;
import dev.sluice.engine.verdict.Finish;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/**
 * Runs the tables in {@code src/test/resources/fidelity}. A line is a comment, a {@code schema:} or an {@code original:}
 * for the rows below it, or a row: {@code reply ⇒ ok kinds of change}, {@code reply ⇒ fails codes ⇒ words of a message},
 * or {@code no call}. In an original, {@code ⏎} is a line break.
 */
class FidelityTablesTest {
    @TestFactory
    List<DynamicTest> tables() throws IOException {
        List<DynamicTest> rows = new ArrayList<>();
        try (Stream<Path> files = Files.list(Path.of("src/test/resources/fidelity"))) {
            for (Path file : files.sorted().toList()) {
                Contract contract = null;
                String original = null;
                for (String line : Files.readAllLines(file)) {
                    if (line.startsWith("schema:")) {
                        contract = Fixtures.contract(line.substring("schema:".length()));
                    } else if (line.startsWith("original: ")) {
                        original = line.substring("original: ".length());
                    } else if (!line.isBlank() && !line.startsWith("# ")) {
                        rows.add(row(contract, original, line.strip()));
                    }
                }
            }
        }
        assertThat(rows).isNotEmpty();
        return rows;
    }

    @Test
    void anOpenFenceGetsACallOnlyIfTheModelFinished() {
        Contract contract = Fixtures.contract("{\"type\":\"object\",\"required\":[\"remark\"]}");
        String text = "```yaml\nsender: A\nremark: do not";

        assertThat(Fixtures.original(contract, new Answer(text, Finish.UNKNOWN)))
                .isNull();
        assertThat(Fixtures.original(contract, new Answer(text + "\n```", Finish.UNKNOWN)))
                .isNotNull();
        assertThat(Fixtures.original(contract, new Answer(text, Finish.FINISHED)))
                .isNotNull();
    }

    private static DynamicTest row(Contract contract, String text, String line) {
        String name = text + " → " + line;
        return DynamicTest.dynamicTest(name, () -> {
            Original original = Fixtures.original(contract, new Answer(text.replace('⏎', '\n'), Finish.FINISHED));
            assertThat(original == null).as("no call for %s", name).isEqualTo(line.equals("no call"));
            if (original == null) {
                return;
            }
            List<String> cells = List.of(line.split(" ⇒ ", -1));
            JsonNode reply = Fixtures.parse(cells.get(0));
            assertThat(contract.problems(reply)).as(name).isEmpty();
            Fidelity.Result result = Fidelity.check(original, reply);
            String outcome = result.errors().isEmpty()
                    ? "ok "
                            + codes(result.changes().stream()
                                    .map(change -> change.kind().code()))
                    : "fails " + codes(result.errors().stream().map(error -> error.code()));
            assertThat(outcome.strip()).as("%s %s", name, result.errors()).isEqualTo(cells.get(1));
            if (cells.size() > 2) {
                assertThat(result.errors())
                        .as(name)
                        .anyMatch(error -> error.message().contains(cells.get(2)));
            }
        });
    }

    private static String codes(Stream<String> codes) {
        return codes.distinct().sorted().collect(Collectors.joining(" "));
    }
}
