package dev.sluice.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import picocli.CommandLine;

/** Every link of the manual leads somewhere, and every command that it shows has the flags that it is given. */
class ManualTest {
    private static final CommandLine SLUICE = Sluice.commandLine();

    static List<Path> pages() throws IOException {
        try (Stream<Path> top = Files.list(Path.of(".."));
                Stream<Path> docs = Files.list(Path.of("../docs"))) {
            return Stream.concat(top, docs)
                    .filter(file -> file.toString().endsWith(".md"))
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("pages")
    void linksLeadSomewhere(Path page) throws IOException {
        for (MatchResult link : matches("]\\((?!https?:)([^)#\\s]*)#?([^)\\s]*)\\)", page)) {
            Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
            assertThat(target).exists();
            if (!link.group(2).isEmpty()) {
                assertThat(matches("(?m)^#+ (.*)", target).stream().map(heading -> anchor(heading.group(1))))
                        .as(link.group())
                        .contains(link.group(2));
            }
        }
    }

    @ParameterizedTest
    @MethodSource("pages")
    void commandsHaveTheirFlags(Path page) throws IOException {
        for (MatchResult line : matches("(?m)(?:^|`|\\./|\\| )sluice ([a-z][^`#|<\\n]*)", page)) {
            CommandLine command = SLUICE;
            for (String word : line.group(1).split("[ =]+", -1)) {
                command = command.getSubcommands().getOrDefault(word, command);
                if (word.startsWith("--")) {
                    assertThat(command.getCommandSpec().findOption(word.replaceFirst("^--no-", "--")))
                            .as(word + " in " + line.group(1))
                            .isNotNull();
                }
            }
        }
    }

    private static String anchor(String heading) {
        return heading.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", "").replace(' ', '-');
    }

    private static List<MatchResult> matches(String pattern, Path page) throws IOException {
        return Pattern.compile(pattern)
                .matcher(Files.readString(page))
                .results()
                .toList();
    }
}
