package dev.sluice.app.input;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.sluice.app.cli.CommandFailure;
import dev.sluice.engine.contract.BrokenContractsException;
import dev.sluice.engine.contract.Contract;
import dev.sluice.engine.contract.ContractId;
import dev.sluice.engine.contract.Contracts;
import dev.sluice.engine.event.Admission;
import dev.sluice.engine.event.Intake;
import dev.sluice.engine.event.ResponseBody;
import dev.sluice.engine.verdict.Answer;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads files of sample outputs: events, JSON Lines of outputs, or one output to a file, told apart by content. */
public final class SampleFiles {
    private static final int LARGEST_FILE = 64 << 20;
    private static final ContractId UNNAMED = new ContractId("unnamed", "v0");
    private static final Envelope ENVELOPE = new Envelope(UNNAMED);
    private static final ObjectReader JSON =
            new ObjectMapper().reader().with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

    /** A document may well have a field named {@code output}; beside one of these it is an event's. */
    private static final List<String> EVENT_FIELDS =
            List.of("request_id", "schema", "model", "finish_reason", "custom_id", "recordId");

    /** Where the samples go. */
    public interface Sink {
        /** The contract is the one that the event names, if any. */
        void sample(String place, @Nullable ContractId contract, Answer answer);

        void unusable(String place, String cause);
    }

    private final Sink sink;
    private final Map<ContractId, Intake> intakes = new HashMap<>();

    private SampleFiles(Sink sink) {
        this.sink = sink;
    }

    /** With {@code raw}, each file is one output whatever it looks like. */
    public static void read(List<String> files, boolean raw, Sink sink) {
        SampleFiles samples = new SampleFiles(sink);
        for (InputFile file : InputFile.all(files)) {
            try {
                samples.read(file.name(), file.read(LARGEST_FILE), raw);
            } catch (IOException e) {
                throw file.unreadable(e);
            }
        }
    }

    private void read(String name, byte[] bytes, boolean raw) throws IOException {
        if (bytes.length > LARGEST_FILE) {
            throw CommandFailure.usage(name + " is over the limit of 64 MiB; a few hundred samples are enough");
        }
        ByteCursor in = cursor(name, bytes);
        in.skipByteOrderMark();
        byte[] content = in.takeUpTo(LARGEST_FILE);
        // Latin-1 keeps every byte, so that bad UTF-8 spoils only the sample that has it.
        List<byte[]> lines = new String(content, StandardCharsets.ISO_8859_1)
                .lines()
                .map(line -> line.isBlank() ? new byte[0] : line.getBytes(StandardCharsets.ISO_8859_1))
                .toList();
        JsonNode whole = parse(content);
        if (raw) {
            output(name, content);
        } else if (whole.isMissingNode() && isJsonLines(name, lines)) {
            for (int index = 0; index < lines.size(); index++) {
                if (lines.get(index).length > 0) {
                    record(name + ":" + (index + 1), lines.get(index));
                }
            }
        } else if (isEvent(parse(new RecordSplitter(cursor(name, content)).next()))) {
            RecordSplitter records = new RecordSplitter(cursor(name, content));
            for (byte[] record = records.next(); record != null; record = records.next()) {
                record(name + ":" + records.line(), record);
            }
        } else {
            record(name, content);
        }
    }

    private static ByteCursor cursor(String name, byte[] bytes) throws IOException {
        ByteCursor in = new ByteCursor(new ByteArrayInputStream(bytes), () -> {});
        EventFiles.refuseUtf16(name, in);
        return in;
    }

    /** By its name, or because most lines are documents or quoted outputs, which few lines of one document are. */
    private static boolean isJsonLines(String name, List<byte[]> lines) {
        List<byte[]> start =
                lines.stream().filter(line -> line.length > 0).limit(20).toList();
        long whole = start.stream()
                .map(SampleFiles::parse)
                .filter(json -> json.isContainerNode() || json.asText().contains("{"))
                .count();
        return whole * 2 > start.size()
                || (name.matches("(?is).*\\.(jsonl|ndjson)") && (whole > 0 || start.size() == 1));
    }

    private void record(String place, byte[] record) {
        JsonNode json = parse(record);
        if (isEvent(json)) {
            JsonNode named = json.path("schema");
            ContractId contract = named.has("name") && named.has("version")
                    ? new ContractId(
                            named.path("name").asText(), named.path("version").asText())
                    : UNNAMED;
            admit(place, contract, ENVELOPE.aroundRecord(record, place));
        } else {
            output(place, json.isTextual() ? json.textValue().getBytes(StandardCharsets.UTF_8) : record);
        }
    }

    private void output(String place, byte[] text) {
        admit(place, UNNAMED, ENVELOPE.aroundOutput(text, place));
    }

    private void admit(String place, ContractId contract, byte[] event) {
        Admission admission;
        try {
            admission = intakes.computeIfAbsent(
                            contract, id -> new Intake(Contracts.of(List.of(Contract.of(id, "{}")))))
                    .admit(event);
        } catch (BrokenContractsException e) {
            sink.unusable(place, "no contract can have the name " + contract);
            return;
        }
        if (admission instanceof Admission.Accepted accepted) {
            sink.sample(place, contract.equals(UNNAMED) ? null : contract, accepted.answer());
        } else if (admission instanceof Admission.DeadLetter dead) {
            sink.unusable(place, dead.message());
        }
    }

    private static boolean isEvent(JsonNode json) {
        JsonNode output = json.path("output");
        boolean carriesAnswer = output.isTextual()
                || Stream.of("response", "result", "modelOutput")
                        .anyMatch(name -> json.path(name).isObject());
        return (carriesAnswer && EVENT_FIELDS.stream().anyMatch(json::has))
                || (json.has("request_id") && json.path("schema").has("name"))
                || (output.asText().contains("{") && output.asText().contains("\":"))
                || (json.isObject() && ResponseBody.read(json.toString()) != null);
    }

    private static JsonNode parse(byte @Nullable [] bytes) {
        try {
            return bytes == null ? MissingNode.getInstance() : JSON.readTree(bytes);
        } catch (IOException e) {
            return MissingNode.getInstance();
        }
    }
}
