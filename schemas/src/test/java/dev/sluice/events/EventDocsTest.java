package dev.sluice.events;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class EventDocsTest {
    static Stream<String> records() throws IOException {
        try (Stream<Path> files = Files.list(Path.of("src/main/avro"))) {
            return files.map(file -> file.getFileName().toString().replace(".avsc", "")).toList().stream();
        }
    }

    @ParameterizedTest
    @MethodSource("records")
    void theManualHasTheTableOfEachSchema(String name) throws Exception {
        Schema schema = (Schema)
                Class.forName("dev.sluice.events." + name).getField("SCHEMA$").get(null);
        String table = schema.getFields().stream()
                .map(field -> "| `%s` | %s | %s |\n".formatted(field.name(), type(field.schema(), field), field.doc()))
                .collect(Collectors.joining("", "| Field | Type | Meaning |\n| --- | --- | --- |\n", "\n"));

        assertThat(schema.getFields())
                .allSatisfy(field -> assertThat(field.doc()).isNotBlank());
        assertThat(Files.readString(Path.of("../docs/events.md"))).contains("### " + name + "\n\n" + table);
    }

    private static String type(Schema schema, Schema.Field field) {
        return switch (schema.getType()) {
            case UNION -> type(schema.getTypes().get(1), field) + ", optional";
            case ARRAY -> "list of " + type(schema.getElementType(), field);
            case STRING -> "inline".equals(field.getProp("plainJson")) ? "any JSON" : "string";
            default -> schema.getLogicalType() == null ? schema.getName() : "instant";
        };
    }
}
