package dev.sluice.benchmarks.inputs;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** One model output, which can be sent any number of times as a new event. */
public record Sample(
        String contract,
        String model,
        String output,
        @Nullable String finishReason) {
    /** The peers know one version of each contract. */
    static final String VERSION = "v1";

    /** The number makes the request id, so no event looks like a resend of another. */
    public byte[] event(int number) {
        ObjectNode event = JsonNodeFactory.instance.objectNode();
        event.put("request_id", "req-" + number).put("model", model).put("prompt_version", "v1");
        event.putObject("schema").put("name", contract).put("version", VERSION);
        event.put("output", output);
        if (finishReason != null) {
            event.put("finish_reason", finishReason);
        }
        return event.toString().getBytes(StandardCharsets.UTF_8);
    }
}
