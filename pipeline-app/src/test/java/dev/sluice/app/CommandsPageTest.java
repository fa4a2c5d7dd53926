package dev.sluice.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;

class CommandsPageTest {
    private static Stream<CommandLine> leaves(CommandLine command) {
        return command.getSubcommands().isEmpty()
                ? Stream.of(command)
                : command.getSubcommands().values().stream().flatMap(CommandsPageTest::leaves);
    }

    @Test
    void theManualListsEveryCommandAsItsHelpDoes() throws IOException {
        String table = leaves(Sluice.commandLine())
                .map(CommandLine::getCommandSpec)
                .map(command -> "| `%s` | %s |\n"
                        .formatted(
                                command.qualifiedName(), command.usageMessage().description()[0]))
                .collect(Collectors.joining("", "| Command | Does |\n| --- | --- |\n", ""));
        Files.writeString(Path.of("target/commands.md"), table);

        assertThat(Files.readString(Path.of("../docs/commands.md")))
                .as("the table in target/commands.md")
                .contains(table);
    }

    @Test
    void everyCommandsHelpHasAnExample() {
        assertThat(leaves(Sluice.commandLine())
                        .filter(command -> !command.getUsageMessage()
                                .matches("(?s).*Examples:.*"
                                        + command.getCommandSpec().qualifiedName() + ".*")))
                .extracting(command -> command.getCommandSpec().qualifiedName())
                .isEmpty();
    }
}
