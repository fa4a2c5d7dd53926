package dev.sluice.app.check;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sluice.app.Sluice;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** What {@code sluice check} printed, when run within this process. */
record CheckRun(int exitCode, String out, String err) {
    static CheckRun of(Path contracts, Path file, String... flags) {
        List<String> args = new ArrayList<>(List.of("check", "--contracts", contracts.toString(), file.toString()));
        args.addAll(List.of(flags));
        return of(args);
    }

    static CheckRun of(List<String> args) {
        PrintStream realOut = System.out;
        PrintStream realErr = System.err;
        var out = new ByteArrayOutputStream();
        var err = new ByteArrayOutputStream();
        System.setOut(new PrintStream(out, true, UTF_8));
        System.setErr(new PrintStream(err, true, UTF_8));
        try {
            int exitCode = Sluice.commandLine().execute(args.toArray(String[]::new));
            return new CheckRun(exitCode, out.toString(UTF_8), err.toString(UTF_8));
        } finally {
            System.setOut(realOut);
            System.setErr(realErr);
        }
    }

    List<String> column(String pointer) throws IOException {
        return new ObjectMapper()
                .readerFor(JsonNode.class).<JsonNode>readValues(out).readAll().stream()
                        .map(result -> result.at(pointer).asText())
                        .toList();
    }
}
