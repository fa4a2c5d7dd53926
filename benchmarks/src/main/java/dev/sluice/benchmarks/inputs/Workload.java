package dev.sluice.benchmarks.inputs;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sluice.benchmarks.plain.PlainValidation;
import dev.sluice.engine.Engine;
import dev.sluice.engine.contract.Contracts;
import dev.sluice.engine.event.Admission;
import dev.sluice.engine.event.Intake;
import dev.sluice.engine.verdict.Verdict;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BiPredicate;

/** Model outputs and the folder of their contracts. Longer runs go round the samples in order. */
public record Workload(Path contracts, List<Sample> samples) {
    public Workload {
        if (samples.isEmpty()) {
            throw new IllegalArgumentException("there is no output to measure for the contracts in " + contracts);
        }
    }

    /** Reads a folder with {@code cases.jsonl} and {@code contracts/}. */
    public static Workload ofCorpus(Path corpus) throws IOException {
        Path file = corpus.resolve("cases.jsonl");
        List<Sample> samples = new ArrayList<>();
        try (MappingIterator<JsonNode> cases =
                new ObjectMapper().readerFor(JsonNode.class).readValues(file.toFile())) {
            while (cases.hasNextValue()) {
                JsonNode each = cases.nextValue();
                if (!each.path("contract").isTextual() || !each.path("output").isTextual()) {
                    throw new IOException(
                            "%s: case %d needs a contract and an output".formatted(file, samples.size() + 1));
                }
                samples.add(new Sample(
                        each.path("contract").textValue(),
                        Objects.requireNonNullElse(each.path("model").textValue(), "unknown"),
                        each.path("output").textValue(),
                        each.path("finish_reason").textValue()));
            }
        }
        return new Workload(corpus.resolve("contracts").toAbsolutePath(), samples);
    }

    /** The outputs that are valid as they stand, to Sluice and to plain validation alike. */
    public Workload valid() throws IOException {
        PlainValidation plain = new PlainValidation(contracts);
        return judged((sample, verdict) ->
                verdict instanceof Verdict.Delivered && plain.accepts(sample.contract(), sample.output()));
    }

    public Workload held() {
        return judged((sample, verdict) -> verdict instanceof Verdict.Held);
    }

    public byte[] event(int number) {
        return samples.get(number % samples.size()).event(number);
    }

    /** Writes that many events as JSON Lines. */
    public Path write(Path file, int count) throws IOException {
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file), 1 << 16)) {
            for (int number = 0; number < count; number++) {
                out.write(event(number));
                out.write('\n');
            }
        }
        return file;
    }

    private Workload judged(BiPredicate<Sample, Verdict> wanted) {
        Intake intake = new Intake(Contracts.load(contracts));
        return new Workload(
                contracts,
                samples.stream()
                        .filter(sample -> intake.admit(sample.event(0)) instanceof Admission.Accepted response
                                && wanted.test(sample, Engine.check(response.contract(), response.answer())))
                        .toList());
    }
}
