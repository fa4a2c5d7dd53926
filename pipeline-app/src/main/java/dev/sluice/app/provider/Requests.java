package dev.sluice.app.provider;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.engine.export.Target;
import dev.sluice.engine.json.JsonValues;
import dev.sluice.engine.model.Message;
import dev.sluice.engine.model.RepairTask;
import java.nio.charset.StandardCharsets;

/**
 * Writes request bodies, and remembers which form the endpoint has taken. No temperature is sent, and no prefill or
 * forced tool: current models reject each of them.
 */
final class Requests {
    private final Api api;
    private final String model;
    private final int maxOutputTokens;
    private final Schemas schemas;
    private volatile String limitField;

    Requests(Api api, String model, int maxOutputTokens) {
        this.api = api;
        this.model = model;
        this.schemas = new Schemas(api == Api.OPENAI ? Target.OPENAI : Target.ANTHROPIC);
        this.maxOutputTokens = maxOutputTokens;
        this.limitField = api == Api.OPENAI ? Form.LIMIT : Form.OLDER_LIMIT;
    }

    String model() {
        return model;
    }

    Form firstForm(RepairTask task) {
        return new Form(limitField, maxOutputTokens, schemas.of(task).orElse(null));
    }

    /** A lowered limit is not kept, since one long prompt may have been its cause. */
    void accepted(RepairTask task, Form form) {
        limitField = form.limitField();
        if (form.schema() == null) {
            schemas.withdraw(task);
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
        if (form.schema() != null && api == Api.OPENAI) {
            body.putObject("response_format")
                    .put("type", "json_schema")
                    .putObject("json_schema")
                    .put("name", "answer")
                    .put("strict", true)
                    .set("schema", form.schema());
        } else if (form.schema() != null) {
            body.putObject("output_config")
                    .putObject("format")
                    .put("type", "json_schema")
                    .set("schema", form.schema());
        }
        return JsonValues.write(body).getBytes(StandardCharsets.UTF_8);
    }
}
