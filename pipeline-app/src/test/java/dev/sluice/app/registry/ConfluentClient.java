package dev.sluice.app.registry;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.app.it.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Confluent's own serializers, from its client for Node.js. Each call starts a process, so give it many values. */
public final class ConfluentClient {
    private static final Path FOLDER = Path.of("src/test/node");
    private static final ObjectMapper JSON = new ObjectMapper();

    private final String url;

    public ConfluentClient(String registryUrl) throws IOException, InterruptedException {
        Programs.find("npm", "npm");
        url = registryUrl;
        if (!Files.exists(FOLDER.resolve("node_modules/.package-lock.json"))) {
            run("", "npm", "install", "--no-package-lock", "--no-audit", "--no-fund", "--ignore-scripts");
        }
    }

    /** Registers the schema for the topic, or with none derives one, and frames each of the JSON values. */
    public List<byte[]> serialize(String topic, String type, @Nullable String schema, String... values)
            throws IOException, InterruptedException {
        ObjectNode request = request("serialize", topic).put("type", type).put("schema", schema);
        request.set("items", JSON.valueToTree(values));
        return ask(request).stream()
                .map(value -> Base64.getDecoder().decode(value.asText()))
                .toList();
    }

    /** Reads framed Avro values as JavaScript sees them. */
    public List<JsonNode> deserialize(String topic, List<byte[]> values) throws IOException, InterruptedException {
        return ask(request("deserialize", topic).set("items", JSON.valueToTree(values)));
    }

    private ObjectNode request(String action, String topic) {
        return JSON.createObjectNode().put("url", url).put("action", action).put("topic", topic);
    }

    private static List<JsonNode> ask(JsonNode request) throws IOException, InterruptedException {
        return JSON.readTree(run(request.toString(), "node", "confluent.js"))
                .valueStream()
                .toList();
    }

    private static String run(String input, String... command) throws IOException, InterruptedException {
        Path files = Files.createTempDirectory(Path.of("target"), "node");
        Process process = new ProcessBuilder(command)
                .directory(FOLDER.toFile())
                .redirectInput(Files.writeString(files.resolve("in"), input).toFile())
                .redirectOutput(files.resolve("out").toFile())
                .redirectError(files.resolve("err").toFile())
                .start();
        try {
            assertThat(process.waitFor(3, TimeUnit.MINUTES) && process.exitValue() == 0)
                    .as("%s succeeds: %s", command[0], Files.readString(files.resolve("err")))
                    .isTrue();
            return Files.readString(files.resolve("out"));
        } finally {
            process.destroyForcibly();
        }
    }
}
