package dev.sluice.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.engine.verdict.ChangeKind;
import dev.sluice.engine.verdict.Coded;
import dev.sluice.engine.verdict.Reason;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Keeps {@code docs/repair.md} true. */
class RepairPageTest {
    private static final Path DOCS = Path.of("../docs");
    private static final Path PAGE = DOCS.resolve("repair.md");
    private static final Pattern CODE = Pattern.compile("`([a-z_]+)`");

    @Test
    void everyKindAndReasonIsInATableOfSomePage() throws IOException {
        List<String> documented = new ArrayList<>();
        try (Stream<Path> files = Files.walk(DOCS)) {
            for (Path page :
                    files.filter(file -> file.toString().endsWith(".md")).toList()) {
                documented.addAll(codesIn(Files.readAllLines(page).stream().filter(line -> line.startsWith("|"))));
            }
        }
        assertThat(documented).containsAll(codes(ChangeKind.values())).containsAll(codes(Reason.values()));
    }

    @Test
    void thePageListsNoCodeThatDoesNotExist() throws IOException {
        assertThat(firstColumn("What is repaired")).isNotEmpty().isSubsetOf(codes(ChangeKind.values()));
        assertThat(firstColumn("What is held")).isNotEmpty().isSubsetOf(codes(Reason.values()));
    }

    @Test
    void theExamplePrintsWhatThePageSays(@TempDir Path folder) throws Exception {
        Path source = Files.writeString(folder.resolve("Example.java"), between("```java\n", "```"));
        Path printed = folder.resolve("printed");
        Path errors = folder.resolve("errors");
        Process java = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        source.toString(),
                        "../schemas/contracts")
                .redirectOutput(printed.toFile())
                .redirectError(errors.toFile())
                .start();
        try {
            assertThat(java.waitFor(2, TimeUnit.MINUTES)).isTrue();
        } finally {
            java.destroyForcibly();
        }
        assertThat(Files.readString(printed, UTF_8))
                .as(Files.readString(errors, UTF_8))
                .isEqualToNormalizingNewlines(between("```json\n", "```"));
    }

    private static List<String> firstColumn(String heading) throws IOException {
        return codesIn(between("## " + heading, "\n## ")
                .lines()
                .filter(line -> line.startsWith("|"))
                .map(row -> row.substring(1, row.indexOf('|', 1))));
    }

    private static List<String> codesIn(Stream<String> lines) {
        return lines.flatMap(line -> CODE.matcher(line).results())
                .map(match -> match.group(1))
                .toList();
    }

    private static List<String> codes(Coded[] values) {
        return Stream.of(values).map(Coded::code).toList();
    }

    private static String between(String opening, String closing) throws IOException {
        String page = Files.readString(PAGE).replace("\r\n", "\n");
        assertThat(page).contains(opening);
        int start = page.indexOf(opening) + opening.length();
        return page.substring(start, page.indexOf(closing, start));
    }
}
