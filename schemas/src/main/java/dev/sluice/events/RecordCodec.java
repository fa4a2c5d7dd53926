package dev.sluice.events;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.SerializedString;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.util.HashMap;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.specific.SpecificRecordBase;

/** The plan for one generated record class, worked out once from its schema. */
final class RecordCodec implements ValueCodec {
    private static final ClassValue<RecordCodec> PLANS = new ClassValue<>() {
        @Override
        protected RecordCodec computeValue(Class<?> type) {
            try {
                return new RecordCodec(type.asSubclass(SpecificRecordBase.class).getConstructor());
            } catch (ReflectiveOperationException e) {
                throw new IllegalArgumentException(type + " is not a generated Avro record", e);
            }
        }
    };

    private record Slot(Schema.Field field, SerializedString name, ValueCodec codec, boolean nullable) {}

    private final Constructor<? extends SpecificRecordBase> constructor;
    private final Slot[] slots;
    private final Map<String, Slot> byName = new HashMap<>();

    private RecordCodec(Constructor<? extends SpecificRecordBase> constructor) throws ReflectiveOperationException {
        this.constructor = constructor;
        Schema schema = constructor.newInstance().getSchema();
        slots = new Slot[schema.getFields().size()];
        for (Schema.Field field : schema.getFields()) {
            ValueCodec codec = codec(field.schema(), field, constructor.getDeclaringClass());
            Slot slot = new Slot(
                    field,
                    new SerializedString(field.name()),
                    codec,
                    field.schema().isNullable());
            slots[field.pos()] = slot;
            byName.put(field.name(), slot);
        }
    }

    static RecordCodec of(Class<?> type) {
        return PLANS.get(type);
    }

    private static ValueCodec codec(Schema type, Schema.Field field, Class<?> owner) throws ClassNotFoundException {
        return switch (type.getType()) {
            case STRING -> stringCodec(field);
            case BOOLEAN -> ScalarCodec.BOOLEAN;
            case INT -> ScalarCodec.INT;
            case LONG -> type.getLogicalType() == null ? ScalarCodec.LONG : ScalarCodec.TIMESTAMP;
            case DOUBLE -> ScalarCodec.DOUBLE;
            case BYTES -> ScalarCodec.BYTES;
            case ARRAY -> new ListCodec(codec(type.getElementType(), field, owner));
            case RECORD -> of(Class.forName(type.getFullName(), true, owner.getClassLoader()));
            case UNION -> {
                if (type.getTypes().size() != 2 || !type.getTypes().get(0).isNullable()) {
                    throw new IllegalArgumentException(field.name() + ": a union must be null and one other type");
                }
                yield codec(type.getTypes().get(1), field, owner);
            }
            default -> throw new IllegalArgumentException(field.name() + ": no plain JSON for " + type.getType());
        };
    }

    private static ValueCodec stringCodec(Schema.Field field) {
        String form = field.getProp("plainJson");
        if (form == null) {
            return ScalarCodec.STRING;
        }
        return switch (form) {
            case "inline" -> ScalarCodec.INLINE_JSON;
            case "stringOrNumber" -> ScalarCodec.STRING_OR_NUMBER;
            default -> throw new IllegalArgumentException(field.name() + ": unknown plainJson form " + form);
        };
    }

    @Override
    public void write(JsonGenerator out, Object value) throws IOException {
        out.writeStartObject();
        writeFields(out, (SpecificRecordBase) value);
        out.writeEndObject();
    }

    void writeFields(JsonGenerator out, SpecificRecordBase record) throws IOException {
        writeFields(out, record, 0, slots.length);
    }

    void writeFields(JsonGenerator out, SpecificRecordBase record, int from, int to) throws IOException {
        for (int i = from; i < to; i++) {
            Slot slot = slots[i];
            Object value = record.get(i);
            out.writeFieldName(slot.name());
            if (value != null) {
                slot.codec().write(out, value);
            } else if (slot.nullable()) {
                out.writeNull();
            } else {
                throw new IllegalArgumentException(record.getSchema().getName() + " lacks " + slot.name());
            }
        }
    }

    @Override
    public SpecificRecordBase read(JsonSource in) throws IOException {
        JsonParser parser = in.parser();
        if (!parser.isExpectedStartObjectToken()) {
            throw in.expected("an object");
        }
        SpecificRecordBase record = newRecord();
        boolean[] seen = new boolean[slots.length];
        boolean[] set = new boolean[slots.length];
        int last = 0;
        for (String name = in.nextField(); name != null; name = in.nextField()) {
            Slot slot = byName.get(name);
            JsonToken token = parser.nextToken();
            if (slot == null) {
                parser.skipChildren();
                continue;
            }
            int position = slot.field().pos();
            if (seen[position]) {
                throw new MalformedJsonException(in.place() + " is given twice");
            }
            seen[position] = true;
            last = position;
            // Null means absent, except where it is itself the document that the field must hold.
            if (token != JsonToken.VALUE_NULL || (slot.codec() == ScalarCodec.INLINE_JSON && !slot.nullable())) {
                record.put(position, slot.codec().read(in));
                set[position] = true;
            }
        }
        int reached = in.isCutShort() ? reached(in, last) : slots.length;
        for (int i = 0; i < reached; i++) {
            if (!set[i] && !slots[i].nullable()) {
                record.put(i, defaultOf(slots[i].field(), in));
            }
        }
        return record;
    }

    /** The field at which a reading was cut short: the one that ends it, or else the one that holds that. */
    private int reached(JsonSource in, int lastRead) throws IOException {
        Slot end = byName.get(in.parser().currentName());
        return end == null ? lastRead : end.field().pos();
    }

    private static Object defaultOf(Schema.Field field, JsonSource in) {
        if (!field.hasDefaultValue()) {
            String parent = in.path();
            throw new MalformedJsonException((parent.isEmpty() ? "" : parent + ".") + field.name() + " is missing");
        }
        return field.defaultVal();
    }

    private SpecificRecordBase newRecord() {
        try {
            return constructor.newInstance();
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }
}
