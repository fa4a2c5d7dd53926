package dev.sluice.engine.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.engine.Fixtures;
import dev.sluice.engine.contract.Contract;
import dev.sluice.engine.verdict.Answer;
import dev.sluice.engine.verdict.Finish;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * A folder of tables as the fuzzer sees it. An input is one byte that picks a contract of the tables, and then an
 * output, with a model's reply after a zero byte. The rows are the first inputs.
 */
public final class Cases {
    static final Cases READER = new Cases("tables");
    static final Cases FIDELITY = new Cases("fidelity");

    record Case(Contract contract, String schema, Answer answer, String reply) {
        /** In the form of a table, to which a finding is added. */
        @Override
        public String toString() {
            return "%nschema:%s%nfinish: %s%n%s ⇒ %s"
                    .formatted(schema, answer.finish(), answer.text().replace('\n', '⏎'), reply);
        }
    }

    private final List<String> schemas = new ArrayList<>();
    private final List<Contract> contracts = new ArrayList<>();
    private final List<byte[]> seeds = new ArrayList<>();

    private Cases(String folder) {
        try (Stream<Path> files = Files.list(Path.of("src/test/resources", folder))) {
            for (Path file : files.sorted().toList()) {
                read(Files.readAllLines(file));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Writes the seeds of a target into a folder. */
    public static void main(String[] arguments) throws IOException {
        List<byte[]> seeds = (arguments[0].equals("reader") ? READER : FIDELITY).seeds;
        for (int i = 0; i < seeds.size(); i++) {
            Files.write(Path.of(arguments[1], "seed-" + i), seeds.get(i));
        }
    }

    List<byte[]> seeds() {
        return seeds;
    }

    Case of(byte[] input) {
        int pick = input.length == 0 ? 0 : (input[0] & 0xFF) % contracts.size();
        String text = input.length == 0 ? "" : new String(input, 1, input.length - 1, UTF_8);
        int zero = text.lastIndexOf('\0');
        return new Case(
                contracts.get(pick),
                schemas.get(pick),
                new Answer(zero < 0 ? text : text.substring(0, zero), zero < 0 ? Finish.UNKNOWN : Finish.FINISHED),
                zero < 0 ? "" : text.substring(zero + 1));
    }

    private void read(List<String> lines) {
        String original = null;
        for (String line : lines) {
            if (line.startsWith("schema:")) {
                schemas.add(line.substring("schema:".length()));
                contracts.add(Fixtures.contract(line.substring("schema:".length())));
            } else if (line.startsWith("original: ")) {
                original = line.substring("original: ".length());
            } else if (line.contains(" ⇒ ") && !line.startsWith("# ")) {
                String cell = line.substring(0, line.indexOf(" ⇒ "));
                String text = original == null ? cell : original + '\0' + cell.strip();
                byte[] seed = ("#" + text.replace('⏎', '\n').replace('⇥', '\t')).getBytes(UTF_8);
                seed[0] = (byte) (contracts.size() - 1);
                seeds.add(seed);
            }
        }
    }
}
