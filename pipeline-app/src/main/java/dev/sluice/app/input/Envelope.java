package dev.sluice.app.input;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.sluice.engine.contract.ContractId;
import dev.sluice.events.JsonSource;
import dev.sluice.events.MalformedJsonException;
import dev.sluice.events.PlainJson;
import dev.sluice.events.SchemaRef;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes events of what names no contract: batch results, response bodies and bare outputs. */
record Envelope(ContractId contract) {
    /** Where the batch files of OpenAI and Anthropic, Gemini and Bedrock keep the caller's id. */
    private static final List<String> BATCH_IDS = List.of("custom_id", "key", "recordId");

    private interface Fields {
        void write(JsonGenerator out) throws IOException;
    }

    /** The bytes are not decoded here, so that bad UTF-8 is reported as it is for any event. */
    byte[] aroundOutput(byte[] output, String requestId) {
        return event(out -> {
            out.writeStringField("request_id", requestId);
            out.writeFieldName("output");
            out.writeUTF8String(output, 0, output.length);
        });
    }

    /** A record that names its contract, or is no JSON object, is left as it is. */
    byte[] aroundRecord(byte[] record, String fallbackId) {
        Map<String, String> fields;
        try {
            Map<String, String> line = JsonSource.read(record, Envelope::fields);
            if (line.containsKey("schema")) {
                return record;
            }
            fields = eventFields(line, record);
        } catch (MalformedJsonException e) {
            return record;
        }
        return event(out -> {
            if (!fields.containsKey("request_id")) {
                out.writeStringField("request_id", fallbackId);
            }
            for (Map.Entry<String, String> field : fields.entrySet()) {
                out.writeFieldName(field.getKey());
                out.writeRawValue(field.getValue());
            }
        });
    }

    private static Map<String, String> eventFields(Map<String, String> line, byte[] record) {
        boolean hasOutput = line.getOrDefault("output", "").startsWith("\"");
        // Ollama's generate body has a response of its own, and always says whether it is done.
        boolean hasResponse = line.containsKey("response") && !line.containsKey("done");
        String batchId = firstOf(line, BATCH_IDS.stream());
        String id = firstOf(
                line,
                Stream.of(List.of("request_id"), BATCH_IDS, List.of("id", "responseId", "response_id"))
                        .flatMap(List::stream));
        Map<String, String> event = new LinkedHashMap<>();
        if (id != null) {
            event.put("request_id", id.matches("\\d+") ? '"' + id + '"' : id);
        }
        if (hasOutput || hasResponse) {
            line.forEach(event::putIfAbsent);
        }
        if (!hasOutput) {
            String body = hasResponse || batchId != null ? batchBody(line) : null;
            event.put("response", body != null ? body : JsonSource.read(record, JsonSource::rawValue));
        }
        return event;
    }

    /** The body inside a batch line, or an error body for a call that failed; null if the line wraps neither. */
    private static @Nullable String batchBody(Map<String, String> line) {
        String error = line.get("error");
        if (error != null) {
            return "{\"error\":" + error + "}";
        }
        Map<String, String> result = objectAt(line, "result");
        if (result.containsKey("type")) {
            return Objects.requireNonNullElse(
                    result.get("message"), result.getOrDefault("error", "{\"error\":" + line.get("result") + "}"));
        }
        Map<String, String> response = objectAt(line, "response");
        String status = response.get("status_code");
        if (status == null) {
            return firstOf(line, Stream.of("response", "modelOutput"));
        }
        return status.equals("200") || objectAt(response, "body").containsKey("error")
                ? response.get("body")
                : "{\"error\":{\"code\":" + status + "}}";
    }

    private static Map<String, String> objectAt(Map<String, String> fields, String name) {
        String json = fields.getOrDefault(name, "");
        return json.startsWith("{") ? JsonSource.read(json, Envelope::fields) : Map.of();
    }

    private static @Nullable String firstOf(Map<String, String> fields, Stream<String> names) {
        return names.map(fields::get).filter(Objects::nonNull).findFirst().orElse(null);
    }

    /** An object's fields as source text, without the null ones. */
    private static Map<String, String> fields(JsonSource in) throws IOException {
        JsonParser parser = in.parser();
        if (!parser.isExpectedStartObjectToken()) {
            throw in.expected("an object");
        }
        Map<String, String> fields = new LinkedHashMap<>();
        for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
            if (parser.nextToken() != JsonToken.VALUE_NULL && fields.put(name, in.rawValue()) != null) {
                throw new MalformedJsonException(in.place() + " is given twice");
            }
        }
        return fields;
    }

    private byte[] event(Fields fields) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (JsonGenerator out = PlainJson.generator(bytes)) {
            out.writeStartObject();
            fields.write(out);
            out.writeObjectFieldStart("schema");
            PlainJson.writeFields(out, new SchemaRef(contract.name(), contract.version()));
            out.writeEndObject();
            out.writeEndObject();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }
}
