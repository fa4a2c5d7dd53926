package dev.sluice.engine.avro;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.engine.contract.Contract;
import dev.sluice.engine.read.Reader;
import dev.sluice.events.PlainJson;
import dev.sluice.events.ValidatedEvent;
import java.io.IOException;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.DecoderFactory;

/** One contract's documents on their way through binary Avro. */
final class Trip {
    private final Schema schema;
    private final EventReader reader;

    Trip(Contract contract) {
        String registered = EventSchemas.validated(contract).toString();
        schema = new Schema.Parser().parse(registered);
        reader = new EventReader(registered);
    }

    static ValidatedEvent event(String payload) {
        String event = """
                {"request_id": "r", "schema": {"name": "test", "version": "v1"}, "route": "clean", "payload": %s}""";
        return PlainJson.read(event.formatted(payload).getBytes(UTF_8), ValidatedEvent.class);
    }

    /** Checks that the document comes back, number text included, and gives what any Avro reader sees. */
    GenericRecord take(String document) throws IOException {
        JsonNode sent = Reader.readWhole(document, false).value();
        byte[] avro = EventWriter.write(new byte[0], schema, event(document), sent);
        String back = PlainJson.read(reader.json(avro, 0), ValidatedEvent.class).getPayload();
        assertThat(sent.equals(Trip::compareText, Reader.readWhole(back, false).value()))
                .as(
                        "%s came back as %s under %s",
                        document, back, schema.getField("payload").schema())
                .isTrue();
        return new GenericDatumReader<GenericRecord>(schema)
                .read(null, DecoderFactory.get().binaryDecoder(avro, null));
    }

    private static int compareText(JsonNode one, JsonNode other) {
        return one.getNodeType() == other.getNodeType() ? one.asText().compareTo(other.asText()) : 1;
    }
}
