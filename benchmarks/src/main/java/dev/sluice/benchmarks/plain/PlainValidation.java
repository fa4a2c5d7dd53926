package dev.sluice.benchmarks.plain;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.networknt.schema.Error;
import com.networknt.schema.OutputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SchemaRegistryConfig;
import com.networknt.schema.SpecificationVersion;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Jackson and networknt with nothing of Sluice's, set up as their manuals advise. */
public final class PlainValidation {
    static final ObjectMapper JSON = new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

    private final Map<String, Schema> schemas = new HashMap<>();

    /** Compiles each {@code <name>/v1.schema.json} once. */
    public PlainValidation(Path contracts) throws IOException {
        SchemaRegistryConfig config =
                SchemaRegistryConfig.builder().formatAssertionsEnabled(true).build();
        SchemaRegistry registry = SchemaRegistry.withDefaultDialect(
                SpecificationVersion.DRAFT_2020_12, builder -> builder.schemaRegistryConfig(config));
        try (DirectoryStream<Path> folders = Files.newDirectoryStream(contracts, Files::isDirectory)) {
            for (Path folder : folders) {
                Schema schema = registry.getSchema(
                        JSON.readTree(folder.resolve("v1.schema.json").toFile()));
                schema.initializeValidators();
                schemas.put(folder.getFileName().toString(), schema);
            }
        }
    }

    /** The quickest way to a yes or no. */
    public boolean accepts(String contract, String text) {
        JsonNode value = parse(text);
        return !value.isMissingNode() && schema(contract).validate(value, OutputFormat.BOOLEAN);
    }

    /** What lies between the first fence and the last, or all of a text that has none. */
    public static String unfence(String output) {
        int fence = output.indexOf("```");
        int start = fence < 0 ? -1 : output.indexOf('\n', fence);
        int end = output.lastIndexOf("```");
        return start >= 0 && start < end ? output.substring(start, end) : output;
    }

    /** A missing node for a text that is not JSON. */
    public static JsonNode parse(String text) {
        try {
            return JSON.readTree(text);
        } catch (JsonProcessingException e) {
            return MissingNode.getInstance();
        }
    }

    /** The same for UTF-8. */
    public static JsonNode parse(byte[] json) {
        try {
            return JSON.readTree(json);
        } catch (IOException e) {
            return MissingNode.getInstance();
        }
    }

    public List<String> errors(String contract, JsonNode value) {
        return value.isMissingNode()
                ? List.of("not JSON")
                : schema(contract).validate(value).stream().map(Error::toString).toList();
    }

    private Schema schema(String contract) {
        return Objects.requireNonNull(schemas.get(contract), contract);
    }
}
