package dev.sluice.app.contract;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sluice.app.cli.Terminal;
import dev.sluice.app.text.Indented;
import java.io.UncheckedIOException;
import java.util.stream.Collectors;

/** JSON laid out as people write it. */
final class PrettyJson {
    private PrettyJson() {}

    static String of(Object value) {
        try {
            return Indented.of(new ObjectMapper().writeValueAsString(value))
                    .lines()
                    .map(Terminal::printable)
                    .collect(Collectors.joining("\n"));
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }
}
