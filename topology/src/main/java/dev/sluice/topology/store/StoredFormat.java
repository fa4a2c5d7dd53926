package dev.sluice.topology.store;

import dev.sluice.topology.stored.Attempt;
import dev.sluice.topology.stored.Envelope;
import dev.sluice.topology.stored.GivenVerdict;
import dev.sluice.topology.stored.HeldAnswer;
import dev.sluice.topology.stored.ItemState;
import dev.sluice.topology.stored.Lineage;
import dev.sluice.topology.stored.Parked;
import dev.sluice.topology.stored.RepairRequest;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.avro.Schema;
import org.apache.avro.generic.IndexedRecord;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.BinaryEncoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.EncoderFactory;
import org.apache.avro.specific.SpecificData;
import org.apache.avro.specific.SpecificDatumReader;
import org.apache.avro.specific.SpecificDatumWriter;
import org.apache.avro.util.ClassSecurityValidator;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.serialization.Deserializer;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.common.serialization.Serializer;

/** The bytes of internal topics and stores: a format version, then Avro's binary encoding. No registry is involved,
 * so a schema can only grow at its end: an earlier release stops reading early, and a later one fills in defaults. */
public final class StoredFormat<T extends IndexedRecord> implements Serializer<T>, Deserializer<T> {

    static {
        // Avro instantiates only the classes that it has been told to trust.
        ClassSecurityValidator.setGlobal(ClassSecurityValidator.composite(
                ClassSecurityValidator.getGlobal(), type -> type.getName().startsWith("dev.sluice.topology.stored.")));
    }

    public static final StoredFormat<Envelope> ENVELOPE = new StoredFormat<>(Envelope.getClassSchema());
    public static final StoredFormat<Lineage> LINEAGE = new StoredFormat<>(Lineage.getClassSchema());
    public static final StoredFormat<HeldAnswer> HELD_ANSWER = new StoredFormat<>(HeldAnswer.getClassSchema());
    public static final StoredFormat<Parked> PARKED = new StoredFormat<>(Parked.getClassSchema());
    public static final StoredFormat<Attempt> ATTEMPT = new StoredFormat<>(Attempt.getClassSchema());
    public static final StoredFormat<ItemState> ITEM = new StoredFormat<>(ItemState.getClassSchema());
    public static final StoredFormat<GivenVerdict> GIVEN_VERDICT = new StoredFormat<>(GivenVerdict.getClassSchema());
    public static final StoredFormat<RepairRequest> REPAIR_REQUEST = new StoredFormat<>(RepairRequest.getClassSchema());

    private final SpecificDatumWriter<T> writer;
    private final SpecificDatumReader<T> reader;
    private final Map<Integer, SpecificDatumReader<T>> earlier = new ConcurrentHashMap<>();

    StoredFormat(Schema schema) {
        SpecificData generatedCoders = new SpecificData();
        generatedCoders.setCustomCoders(true);
        writer = new SpecificDatumWriter<>(schema, generatedCoders);
        reader = new SpecificDatumReader<>(schema);
    }

    @Override
    public byte[] serialize(String topic, T record) {
        return serialize(record);
    }

    public byte[] serialize(T record) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        bytes.write(FormatVersion.CURRENT);
        try {
            BinaryEncoder encoder = EncoderFactory.get().binaryEncoder(bytes, null);
            writer.write(record, encoder);
            encoder.flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    @Override
    public T deserialize(String topic, byte[] bytes) {
        FormatVersion.check(topic, bytes);
        try {
            return read(reader, bytes);
        } catch (IOException e) {
            throw new SerializationException(topic + " holds a damaged record", e);
        }
    }

    /** Bytes that end where a field with a default would start are from a release before that field. */
    private T read(SpecificDatumReader<T> attempt, byte[] bytes) throws IOException {
        BinaryDecoder in = DecoderFactory.get().binaryDecoder(bytes, 1, bytes.length - 1, null);
        T record;
        try {
            record = attempt.read(null, in);
        } catch (EOFException e) {
            List<Schema.Field> fields = attempt.getSchema().getFields();
            if (!fields.get(fields.size() - 1).hasDefaultValue()) {
                throw e;
            }
            return read(
                    earlier.computeIfAbsent(
                            fields.size(),
                            count -> new SpecificDatumReader<>(
                                    withoutLastField(attempt.getSchema()), reader.getSchema())),
                    bytes);
        }
        if (!attempt.equals(reader) && !in.isEnd()) {
            throw new EOFException();
        }
        return record;
    }

    static Schema withoutLastField(Schema record) {
        List<Schema.Field> fields = record.getFields().stream()
                .limit(record.getFields().size() - 1L)
                .map(field -> new Schema.Field(field, field.schema()))
                .toList();
        return Schema.createRecord(record.getName(), null, record.getNamespace(), false, fields);
    }

    public Serde<T> serde() {
        return Serdes.serdeFrom(this, this);
    }

    @Override
    public void configure(Map<String, ?> config, boolean isKey) {}

    @Override
    public void close() {}
}
