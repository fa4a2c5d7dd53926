package dev.sluice.engine.event;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.engine.contract.Contract;
import dev.sluice.engine.contract.ContractId;
import dev.sluice.engine.contract.Contracts;
import dev.sluice.engine.event.Admission.Accepted;
import dev.sluice.engine.event.Admission.DeadLetter;
import dev.sluice.engine.verdict.Answer;
import dev.sluice.engine.verdict.Finish;
import dev.sluice.events.MalformedJsonException;
import dev.sluice.events.PlainJson;
import dev.sluice.events.RawEvent;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Turns the bytes of an input record into a response for the engine, or says why it cannot. Safe on any thread. */
public final class Intake {
    private static final JsonFactory JSON = new JsonFactory();

    private final Contracts contracts;

    public Intake(Contracts contracts) {
        this.contracts = contracts;
    }

    /** Never throws for bad input. */
    public Admission admit(byte @Nullable [] record) {
        if (record == null) {
            return new DeadLetter(Cause.NOT_AN_EVENT, "the record has no value", null);
        }
        if (record.length > Limits.MAX_EVENT_BYTES) {
            return new DeadLetter(
                    Cause.TOO_LARGE,
                    "the event is over the limit of " + Limits.MAX_EVENT_BYTES + " bytes",
                    salvageRequestId(record));
        }
        try {
            return admit(PlainJson.read(record, RawEvent.class));
        } catch (MalformedJsonException e) {
            return new DeadLetter(Cause.NOT_AN_EVENT, String.valueOf(e.getMessage()), salvageRequestId(record));
        }
    }

    private Admission admit(RawEvent event) {
        if (bounded("request_id", event.getRequestId()).isBlank()) {
            throw new MalformedJsonException("request_id is empty");
        }
        String output = event.getOutput();
        String response = event.getResponse();
        Finish stated = StopWords.finish(event.getFinishReason());
        if (response != null) {
            JsonNode body = BodyTree.of(response);
            Reply reply = ProviderBodies.read(body);
            if (reply != null) {
                fillIn(event, reply, ProviderBodies.model(body));
                Answer said = reply.answer();
                Finish finish = StopWords.moreCautious(stated, said.finish());
                return accept(
                        event,
                        output == null || output.isEmpty()
                                ? new Answer(said.text(), finish, said.alternatives())
                                : new Answer(output, finish));
            }
            if (body.has("error")) {
                return new DeadLetter(Cause.PROVIDER_ERROR, ProviderBodies.failure(body), event.getRequestId());
            }
        }
        if (output == null) {
            throw new MalformedJsonException(
                    response == null
                            ? "the event has neither output nor response"
                            : "response is not a whole body from OpenAI, Anthropic, Gemini, Bedrock or Ollama");
        }
        return accept(event, new Answer(output, stated));
    }

    /** What the producer states itself stands. */
    private static void fillIn(RawEvent event, Reply reply, @Nullable String model) {
        if (event.getModel() == null) {
            event.setModel(model);
        }
        if (event.getFinishReason() == null) {
            event.setFinishReason(reply.stopWord());
        }
        if (event.getInputTokens() == null) {
            event.setInputTokens(reply.inputTokenCount());
        }
        if (event.getOutputTokens() == null) {
            event.setOutputTokens(reply.outputTokenCount());
        }
    }

    private Admission accept(RawEvent event, Answer answer) {
        ContractId id = new ContractId(
                bounded("schema.name", event.getSchema$().getName()),
                bounded("schema.version", event.getSchema$().getVersion()));
        Contract contract = contracts.find(id);
        if (contract == null) {
            return new DeadLetter(Cause.UNKNOWN_CONTRACT, contracts.describeMissing(id), event.getRequestId());
        }
        Dimensions dimensions = new Dimensions(
                dimension("model", event.getModel()),
                dimension("prompt_version", event.getPromptVersion()),
                dimension("project", event.getProject()),
                dimension("task_type", event.getTaskType()));
        return new Accepted(event, dimensions, contract, answer);
    }

    private static String dimension(String field, @Nullable String value) {
        return value == null || value.isBlank() ? Dimensions.UNKNOWN : bounded(field, value);
    }

    private static String bounded(String field, String value) {
        if (value.length() > Limits.MAX_NAME_CHARS) {
            throw new MalformedJsonException(field + " is longer than " + Limits.MAX_NAME_CHARS + " characters");
        }
        return value;
    }

    /** The id of a record that is no event, if it comes before the fault: it lets a producer find the call. */
    private static @Nullable String salvageRequestId(byte[] record) {
        try (JsonParser parser = JSON.createParser(record)) {
            parser.nextToken();
            for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
                if (parser.nextToken() == JsonToken.VALUE_STRING && name.equals("request_id")) {
                    String id = parser.getText();
                    return id.isBlank() || id.length() > Limits.MAX_NAME_CHARS ? null : id;
                }
                parser.skipChildren();
            }
            return null;
        } catch (IOException e) {
            return null;
        }
    }
}
