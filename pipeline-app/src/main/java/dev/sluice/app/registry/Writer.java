package dev.sluice.app.registry;

import dev.sluice.app.registry.RegistrySchema.Reference;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.NameValidator;
import org.apache.avro.Schema;

/** What a registry says of the schema that a record names. */
sealed interface Writer {
    /** Of a schema with all that it refers to. */
    int MAX_REFERENCES = 256;

    record Avro(Schema schema, int chars) implements Writer {}

    /** The data is JSON text, which is judged as any other is, so the schema itself is not needed. */
    record Json() implements Writer {}

    /** The reason follows the schema's name in a sentence. */
    record Unreadable(String reason) implements Writer {}

    /** Empty if the registry does not know the id. Throws a {@link RegistryException} if it does not say. */
    static Optional<Writer> fetch(SchemaRegistry registry, SchemaId id) {
        return registry.find(id).map(schema -> switch (schema.type()) {
            case RegistrySchema.JSON -> new Json();
            case RegistrySchema.AVRO -> avro(registry, schema);
            default -> new Unreadable("is neither Avro nor JSON");
        });
    }

    private static Writer avro(SchemaRegistry registry, RegistrySchema schema) {
        // Names and defaults play no part in reading, and producers' libraries are less strict with them than Java's.
        Schema.Parser parser = new Schema.Parser(NameValidator.NO_VALIDATION).setValidateDefaults(false);
        try {
            Schema parsed = parse(registry, schema, parser, new HashSet<>());
            return new Avro(parsed, parsed.toString().length());
        } catch (AvroRuntimeException | StackOverflowError e) {
            return new Unreadable("is not valid Avro, or refers to a schema that is gone");
        }
    }

    private static Schema parse(
            SchemaRegistry registry, RegistrySchema schema, Schema.Parser parser, Set<String> seen) {
        for (Reference reference : schema.references()) {
            if (seen.add(reference.subject() + "/" + reference.version())) {
                SubjectVersion referred = registry.version(reference.subject(), reference.version())
                        .filter(found -> seen.size() <= MAX_REFERENCES)
                        .orElseThrow(() -> new AvroRuntimeException("a reference is gone"));
                parse(registry, referred.schema(), parser, seen);
            }
        }
        return parser.parse(schema.text());
    }
}
