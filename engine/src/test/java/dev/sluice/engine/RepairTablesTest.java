package dev.sluice.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.engine.contract.Contract;
import dev.sluice.engine.verdict.Answer;
import dev.sluice.engine.verdict.Change;
import dev.sluice.engine.verdict.Finish;
import dev.sluice.engine.verdict.Route;
import dev.sluice.engine.verdict.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicContainer;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Runs the tables in {@code src/test/resources/tables}. A line is a comment ({@code #}), a {@code schema:} or a {@code
 * finish:} for the rows below it, or a row: {@code output ⇒ payload ⇒ kinds of change}, or {@code output ⇒ held:
 * reason}. In an output, {@code ⏎} is a line break and {@code ⇥} a tab.
 */
class RepairTablesTest {
    @TestFactory
    List<DynamicContainer> tables() throws IOException {
        List<DynamicContainer> tables = new ArrayList<>();
        try (Stream<Path> files = Files.list(Path.of("src/test/resources/tables"))) {
            for (Path file : files.sorted().toList()) {
                tables.add(DynamicContainer.dynamicContainer(file.getFileName().toString(), rows(file)));
            }
        }
        assertThat(tables).isNotEmpty();
        return tables;
    }

    private static List<DynamicTest> rows(Path file) throws IOException {
        List<DynamicTest> rows = new ArrayList<>();
        Contract contract = null;
        Finish finish = Finish.UNKNOWN;
        for (String line : Files.readAllLines(file)) {
            if (line.startsWith("schema:")) {
                contract = Fixtures.contract(line.substring("schema:".length()));
            } else if (line.startsWith("finish:")) {
                finish = Finish.valueOf(line.substring("finish:".length()).strip());
            } else if (!line.isBlank() && !line.startsWith("# ")) {
                rows.add(row(line, contract, finish));
            }
        }
        return rows;
    }

    private static DynamicTest row(String line, Contract contract, Finish finish) {
        List<String> cells = List.of(line.split(" ⇒ ", -1));
        String output = cells.get(0).replace('⏎', '\n').replace('⇥', '\t');
        return DynamicTest.dynamicTest(line, () -> {
            Verdict verdict = Engine.check(contract, new Answer(output, finish));
            if (verdict instanceof Verdict.Delivered delivered) {
                String payload = cells.get(1).equals("same") ? output : cells.get(1);
                assertThat(payload)
                        .as("%s was delivered as %s", line, delivered.payload())
                        .doesNotStartWith("held");
                assertThat(Fixtures.parse(delivered.payload().json())).as(line).isEqualTo(Fixtures.parse(payload));
                assertThat(kinds(verdict)).as(line).isEqualTo(cells.size() > 2 ? cells.get(2) : "");
                boolean onlyCleaned = verdict.changes().stream()
                        .allMatch(change -> change.kind().isCleaning());
                assertThat(delivered.route()).isEqualTo(onlyCleaned ? Route.CLEAN : Route.RULE_REPAIR);
            } else if (verdict instanceof Verdict.Held held) {
                assertThat("held: " + held.reason().code())
                        .as("%s %s", line, held.errors())
                        .isEqualTo(cells.get(1));
                assertThat(held.errors()).isNotEmpty();
            }
        });
    }

    private static String kinds(Verdict verdict) {
        return verdict.changes().stream()
                .map(Change::kind)
                .distinct()
                .sorted()
                .map(kind -> kind.code())
                .collect(Collectors.joining(" "));
    }
}
