package dev.sluice.topology.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.engine.avro.EventSchemas;
import dev.sluice.engine.contract.Contract;
import dev.sluice.engine.contract.ContractId;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.SchemaCompatibility;
import org.apache.avro.SchemaNormalization;
import org.apache.avro.SchemaParser;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.generic.GenericRecordBuilder;
import org.junit.jupiter.api.Test;

/** Holds our own Avro schemas to the released ones. docs/avro.md says how a release refreshes those. */
class ReleasedSchemasTest {
    /** Stands for the way in which a contract becomes columns, which consumers rely on as much. */
    private static final String CONTRACT = """
            {"type": "object", "properties": {
              "count": {"type": "integer"}, "share": {"type": "number"}, "content-type": {"type": "string"},
              "level": {"enum": ["low", "high"]}, "free": {}, "flags": {"type": "object", "additionalProperties": {"type": "boolean"}},
              "parts": {"type": "array", "items": {"type": "object", "properties": {"whole": {"$ref": "#"}}}}}}""";

    @Test
    void publicSchemasReadTheReleasedOnesAndAreReadByThem() throws IOException {
        List<Schema> current = new ArrayList<>(parse("../schemas/src/main/avro"));
        current.add(EventSchemas.validated(Contract.of(new ContractId("sample", "v1"), CONTRACT)));

        assertThat(breaks("public", current, ReleasedSchemasTest::resolveBothWays))
                .as("schemas that are gone, or incompatible with their release")
                .isEmpty();
    }

    @Test
    void storedSchemasKeepTheReleasedLayout() throws IOException {
        assertThat(breaks("stored", parse("src/main/avro"), ReleasedSchemasTest::keepsLayout))
                .as(
                        "stored bytes name no schema: only a field with a default may be added, last in an outermost record")
                .isEmpty();
    }

    @Test
    void theRulesTellSafeChangesFromBreakingOnes() {
        Schema released = record().requiredLong("a").requiredLong("b").endRecord();
        Schema appended =
                record().requiredLong("a").requiredLong("b").optionalString("c").endRecord();
        Schema swapped = record().requiredLong("b").requiredLong("a").endRecord();
        Schema demanding =
                record().requiredLong("a").requiredLong("b").requiredLong("c").endRecord();
        Schema widened = record().requiredDouble("a").requiredLong("b").endRecord();
        Schema shortened = record().requiredLong("a").endRecord();
        List<Schema> changes = List.of(appended, swapped, demanding, widened, shortened);

        assertThat(changes).filteredOn(now -> resolveBothWays(now, released)).containsExactly(appended, swapped);
        assertThat(changes).filteredOn(now -> keepsLayout(now, released)).containsExactly(appended);
        assertThat(keepsLayout(Schema.createArray(appended), Schema.createArray(released)))
                .isFalse();
    }

    @Test
    void aStoredRecordIsReadByReleasesWithMoreAndFewerFields() {
        Schema earlier = record().requiredLong("a").endRecord();
        Schema later = record().requiredLong("a")
                .nullableString("b", "unset")
                .optionalLong("c")
                .endRecord();
        GenericRecord old = new GenericRecordBuilder(earlier).set("a", 7L).build();
        GenericRecord fresh = new GenericRecordBuilder(later).set("a", 7L).build();
        StoredFormat<GenericRecord> before = new StoredFormat<>(earlier);
        StoredFormat<GenericRecord> after = new StoredFormat<>(later);

        assertThat(after.deserialize("t", before.serialize(old))).isEqualTo(fresh);
        assertThat(before.deserialize("t", after.serialize(fresh))).isEqualTo(old);
        assertThatThrownBy(() -> after.deserialize("t", Arrays.copyOf(after.serialize(fresh), 5)))
                .hasMessageContaining("damaged");
    }

    private static SchemaBuilder.FieldAssembler<Schema> record() {
        return SchemaBuilder.record("Sample").fields();
    }

    private static List<Schema> parse(String folder) throws IOException {
        SchemaParser parser = new SchemaParser();
        try (Stream<Path> files = Files.list(Path.of(folder))) {
            for (Path file : files.toList()) {
                parser.parse(file);
            }
        }
        return parser.getParsedNamedSchemas();
    }

    /** Also leaves today's schemas in {@code target}, for the next release. */
    private static List<String> breaks(String kind, List<Schema> current, BiPredicate<Schema, Schema> compatible)
            throws IOException {
        Map<String, Schema> byName = new TreeMap<>();
        current.forEach(schema -> byName.put(schema.getFullName(), schema));
        String file = "released-" + kind + ".jsonl";
        Files.write(
                Path.of("target", file),
                byName.values().stream()
                        .map(schema -> schema.toString().replaceAll(",\"doc\":\"(?:[^\"\\\\]++|\\\\.)*+\"", ""))
                        .toList());
        List<String> released = Files.readAllLines(Path.of("src/test/resources", file));
        assertThat(released).isNotEmpty();
        return released.stream()
                .map(line -> new Schema.Parser().parse(line))
                .filter(then -> !byName.containsKey(then.getFullName())
                        || !compatible.test(byName.get(then.getFullName()), then))
                .map(Schema::getFullName)
                .toList();
    }

    private static boolean resolveBothWays(Schema one, Schema other) {
        return Stream.of(
                        SchemaCompatibility.checkReaderWriterCompatibility(one, other),
                        SchemaCompatibility.checkReaderWriterCompatibility(other, one))
                .allMatch(check -> check.getResult().getIncompatibilities().isEmpty());
    }

    private static boolean keepsLayout(Schema now, Schema then) {
        if (now.getType() != Schema.Type.RECORD
                || now.getFields().size() <= then.getFields().size()) {
            return SchemaNormalization.toParsingForm(now).equals(SchemaNormalization.toParsingForm(then));
        }
        return now.getFields().get(now.getFields().size() - 1).hasDefaultValue()
                && keepsLayout(StoredFormat.withoutLastField(now), then);
    }
}
