package dev.sluice.engine.avro;

import dev.sluice.engine.contract.Contract;
import dev.sluice.events.ValidatedEvent;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.avro.Schema;

/** The Avro schemas under which outputs are written. The same input always gives the same schema. */
public final class EventSchemas {
    static final String PAYLOAD = "payload";

    /** A hint of the code generator, which means nothing to a consumer. */
    private static final String JAVA_STRING = "{\"type\":\"string\",\"avro.java.string\":\"String\"}";

    private static final Schema VALIDATED = portable(ValidatedEvent.getClassSchema());

    private EventSchemas() {}

    /** An event's own schema, and the remainder. */
    public static Schema of(Schema event) {
        return withRemainder(portable(event), event.getNamespace(), field -> new Schema.Field(field, field.schema()));
    }

    /** The version is no part of any name, so that a reader of one version can resolve the records of another. */
    public static Schema validated(Contract contract) {
        String namespace = "sluice.contracts." + AvroNames.nearest(contract.id().name());
        return withRemainder(
                VALIDATED,
                namespace,
                field -> field.name().equals(PAYLOAD)
                        ? PayloadSchema.of(contract, namespace).field(PAYLOAD, field.doc())
                        : new Schema.Field(field, field.schema()));
    }

    private static Schema portable(Schema generated) {
        return new Schema.Parser().parse(generated.toString().replace(JAVA_STRING, "\"string\""));
    }

    private static Schema withRemainder(Schema event, String namespace, Function<Schema.Field, Schema.Field> copy) {
        Schema.Field remainder = new PayloadSchema.Column(Schema.create(Schema.Type.STRING), true)
                .orNull()
                .field(Marks.REMAINDER, "What the other fields cannot hold exactly, as JSON of the same nesting.");
        List<Schema.Field> fields = Stream.concat(event.getFields().stream().map(copy), Stream.of(remainder))
                .toList();
        return Schema.createRecord(event.getName(), event.getDoc(), namespace, false, fields);
    }
}
