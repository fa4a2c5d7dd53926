package dev.sluice.app.check;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.sluice.app.contract.Prompting;
import dev.sluice.app.input.Entry;
import dev.sluice.app.input.InputFile;
import dev.sluice.engine.contract.ContractId;
import dev.sluice.engine.json.JsonValues;
import dev.sluice.engine.model.Completion;
import dev.sluice.engine.model.Message;
import dev.sluice.engine.model.RepairTask;
import dev.sluice.engine.schema.SchemaSources;
import dev.sluice.engine.verdict.RepairKind;
import dev.sluice.events.PlainJson;
import dev.sluice.events.RawEvent;
import dev.sluice.events.SchemaRef;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** One file of {@code sluice extract}: what to ask, and the event that a producer would publish with the response. */
record Task(String file, String requestId, String input, Prompting prompting) {
    /** With the prompt, and escaped as JSON, it stays a request that can be regenerated. */
    private static final int MAX_BYTES = 400_000;

    private static final int LONGEST_NAME = 200;

    /** A published id must be new, since the pipeline gives each id only one repair. */
    static Task read(InputFile file, Prompting prompting, boolean published) throws IOException {
        String name = file.name();
        byte[] bytes = file.read(MAX_BYTES);
        if (bytes.length > MAX_BYTES) {
            throw new IOException("it is over the limit of " + MAX_BYTES + " bytes for one task");
        }
        String input = SchemaSources.of(Map.of(name, bytes)).text(name).replace("\r\n", "\n");
        if (input.isBlank()) {
            throw new IOException("it is empty");
        }

        String id = name.substring(Math.max(0, name.length() - LONGEST_NAME));
        return new Task(name, published || !id.equals(name) ? id + "#" + UUID.randomUUID() : id, input, prompting);
    }

    /** A first answer is asked for just as a regenerated one is: under the contract's whole schema. */
    RepairTask question() {
        return new RepairTask(
                RepairKind.REGENERATION,
                List.of(
                        new Message(Message.Role.SYSTEM, prompting.prompt().text()),
                        new Message(Message.Role.USER, input)),
                prompting.contract());
    }

    Entry event(Completion completion) {
        ArrayNode request = JsonNodeFactory.instance.arrayNode();
        question()
                .messages()
                .forEach(turn ->
                        request.addObject().put("role", turn.role().code()).put("content", turn.text()));
        ContractId contract = prompting.contract().id();
        RawEvent event = new RawEvent();
        event.setRequestId(requestId);
        event.setSchema$(new SchemaRef(contract.name(), contract.version()));
        event.setPromptVersion(prompting.prompt().version());
        event.setTaskType("extract");
        event.setRequest(JsonValues.write(request));
        event.setContext(JsonValues.write(request.objectNode().put("file", file)));
        event.setOutput("");
        if (completion instanceof Completion.Reply reply) {
            event.setOutput(reply.answer().text());
            event.setModel(reply.model());
            event.setInputTokens(reply.inputTokens());
            event.setOutputTokens(reply.outputTokens());
            event.setFinishReason(
                    switch (reply.answer().finish()) {
                        case FINISHED -> "stop";
                        case CUT_OFF -> "length";
                        case FILTERED -> "content_filter";
                        case REFUSED -> "refusal";
                        case UNKNOWN -> null;
                    });
        } else if (completion instanceof Completion.Failed failed) {
            event.setModel(failed.model());
        }
        return Entry.of(file, PlainJson.write(event));
    }
}
