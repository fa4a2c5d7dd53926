package dev.sluice.benchmarks.jmh;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.sluice.benchmarks.plain.PlainValidation;
import dev.sluice.engine.Engine;
import dev.sluice.engine.contract.Contracts;
import dev.sluice.engine.event.Admission;
import dev.sluice.engine.event.Intake;
import dev.sluice.engine.verdict.Verdict;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** One operation is the next event of a file. As in the peers' loop, events are read beforehand and contracts looked up each time. */
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init") // JMH sets the parameters and then calls load.
public class EngineBenchmark {
    @Param("schemas/contracts")
    public String contractsFolder;

    @Param("events.jsonl")
    public String eventsFile;

    private final List<Admission.Accepted> responses = new ArrayList<>();
    private Contracts contracts;
    private PlainValidation plain;
    private int position;

    @Setup
    public void load() throws IOException {
        contracts = Contracts.load(Path.of(contractsFolder));
        plain = new PlainValidation(Path.of(contractsFolder));
        Intake intake = new Intake(contracts);
        for (String line : Files.readAllLines(Path.of(eventsFile))) {
            Admission admission = intake.admit(line.getBytes(StandardCharsets.UTF_8));
            if (!(admission instanceof Admission.Accepted response)) {
                throw new IOException("an input is not a usable event: " + admission);
            }
            responses.add(response);
        }
    }

    /** From the model's text to the result line that the peers build. */
    @Benchmark
    public String resultLine() {
        Admission.Accepted response = next();
        StringBuilder start = new StringBuilder("{\"request_id\":\"");
        JsonStringEncoder.getInstance().quoteAsString(response.requestId(), start);
        return check(response) instanceof Verdict.Delivered delivered
                ? start + "\",\"outcome\":\"validated\",\"payload\":"
                        + delivered.payload().json() + "}"
                : start + "\",\"outcome\":\"review\",\"payload\":null}";
    }

    @Benchmark
    public Verdict verdict() {
        return check(next());
    }

    @Benchmark
    public boolean plainValidation() {
        Admission.Accepted response = next();
        return plain.accepts(response.contract().id().name(), response.answer().text());
    }

    private Verdict check(Admission.Accepted response) {
        return Engine.check(
                Objects.requireNonNull(contracts.find(response.contract().id())), response.answer());
    }

    private Admission.Accepted next() {
        position = position + 1 < responses.size() ? position + 1 : 0;
        return responses.get(position);
    }
}
