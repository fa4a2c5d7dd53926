package dev.sluice.app.provider;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.engine.contract.Contract;
import dev.sluice.engine.json.JsonValues;
import dev.sluice.engine.model.Message;
import dev.sluice.engine.model.RepairTask;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.Set;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Writes request bodies, and remembers which form the endpoint has taken. No temperature is sent, and no prefill or
 * forced tool: current models reject each of them.
 */
final class Requests {
    private final Api api;
    private final String model;
    private final int maxOutputTokens;
    private final Set<Contract> unconstrained =
            Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));
    private volatile String limitField;

    Requests(Api api, String model, int maxOutputTokens) {
        this.api = api;
        this.model = model;
        this.maxOutputTokens = maxOutputTokens;
        this.limitField = api == Api.OPENAI ? Form.LIMIT : Form.OLDER_LIMIT;
    }

    String model() {
        return model;
    }

    Form firstForm(RepairTask task) {
        return new Form(limitField, maxOutputTokens, !unconstrained.contains(task.contract()) && schema(task) != null);
    }

    /** A lowered limit is not kept, since one long prompt may have been its cause. */
    void accepted(RepairTask task, Form form) {
        limitField = form.limitField();
        if (!form.constrained()) {
            unconstrained.add(task.contract());
        }
    }

    byte[] body(RepairTask task, Form form) {
        ObjectNode body =
                JsonNodeFactory.instance.objectNode().put("model", model).put(form.limitField(), form.limit());
        ArrayNode messages = body.putArray("messages");
        for (Message message : task.messages()) {
            if (api == Api.ANTHROPIC && message.role() == Message.Role.SYSTEM) {
                body.put("system", message.text());
            } else {
                messages.addObject().put("role", message.role().code()).put("content", message.text());
            }
        }
        if (form.constrained() && api == Api.OPENAI) {
            body.putObject("response_format")
                    .put("type", "json_schema")
                    .putObject("json_schema")
                    .put("name", "answer")
                    .put("strict", true)
                    .set("schema", schema(task));
        } else if (form.constrained()) {
            body.putObject("output_config")
                    .putObject("format")
                    .put("type", "json_schema")
                    .set("schema", schema(task));
        }
        return JsonValues.write(body).getBytes(StandardCharsets.UTF_8);
    }

    private @Nullable JsonNode schema(RepairTask task) {
        return task.contract().root().json().path("additionalProperties").isBoolean()
                ? task.contract().root().json()
                : null;
    }
}
