package dev.sluice.engine.avro;

import com.fasterxml.jackson.core.io.NumberInput;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.engine.json.JsonValues;
import dev.sluice.events.PlainJson;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.avro.Schema;
import org.apache.avro.io.Encoder;
import org.jspecify.annotations.Nullable;

/**
 * Writes a document into its columns. Each method returns the value's remainder, which is null if the columns say it
 * all. A value that its column cannot hold makes the nearest nullable place around it null, and is that one's remainder.
 */
final class PayloadWriter {
    private static final JsonNode MISFIT = MissingNode.getInstance();

    private final Buffer buffer;
    private final Encoder out;

    /** The encoder must write straight to the buffer. */
    PayloadWriter(Buffer buffer, Encoder out) {
        this.buffer = buffer;
        this.out = out;
    }

    @Nullable
    JsonNode write(Schema.Field field, JsonNode payload) throws IOException {
        JsonNode remainder = value(field.schema(), Marks.holdsJson(field), payload);
        if (isMisfit(remainder)) {
            throw new IllegalArgumentException("the payload does not pass the contract of this schema");
        }
        return remainder;
    }

    private static boolean isMisfit(@Nullable JsonNode remainder) {
        return remainder != null && remainder.isMissingNode();
    }

    private @Nullable JsonNode value(Schema type, boolean json, JsonNode value) throws IOException {
        return switch (type.getType()) {
            case UNION -> nullable(type.getTypes().get(1), json, value);
            case RECORD -> value.isObject() ? record(type, value) : MISFIT;
            case ARRAY -> value.isArray() ? list(type.getElementType(), json, value) : MISFIT;
            case MAP -> value.isObject() ? map(type.getValueType(), json, value) : MISFIT;
            case LONG -> value.isNumber() ? whole(value) : MISFIT;
            case DOUBLE -> value.isNumber() ? fraction(value) : MISFIT;
            default -> scalar(type, json, value) ? null : MISFIT;
        };
    }

    private @Nullable JsonNode nullable(Schema type, boolean json, JsonNode value) throws IOException {
        if (!value.isNull()) {
            int start = buffer.size();
            out.writeIndex(1);
            JsonNode remainder = value(type, json, value);
            if (!isMisfit(remainder)) {
                return remainder;
            }
            buffer.truncate(start);
        }
        out.writeIndex(0);
        return value.isNull() ? null : value;
    }

    private @Nullable JsonNode record(Schema type, JsonNode object) throws IOException {
        ObjectNode remainder = null;
        int written = 0;
        for (Schema.Field field : type.getFields()) {
            String key = Marks.key(field);
            JsonNode member = object.get(key);
            if (member == null) {
                if (Marks.isRequired(field)) {
                    return MISFIT;
                }
                out.writeIndex(0);
            } else {
                written++;
                JsonNode left = value(field.schema(), Marks.holdsJson(field), member);
                remainder =
                        Remainders.with(remainder, key, member.isNull() && !Marks.isRequired(field) ? member : left);
            }
        }
        if (written < object.size()) {
            Set<String> declared = type.getFields().stream().map(Marks::key).collect(Collectors.toSet());
            for (Map.Entry<String, JsonNode> member : object.properties()) {
                if (!declared.contains(member.getKey())) {
                    remainder = Remainders.with(remainder, member.getKey(), member.getValue());
                }
            }
        }
        return remainder;
    }

    private @Nullable JsonNode list(Schema itemType, boolean json, JsonNode list) throws IOException {
        ObjectNode remainder = null;
        out.writeArrayStart();
        out.setItemCount(list.size());
        for (int i = 0; i < list.size(); i++) {
            JsonNode left = value(itemType, json, list.get(i));
            if (isMisfit(left)) {
                return MISFIT;
            }
            remainder = Remainders.with(remainder, i, left);
        }
        out.writeArrayEnd();
        return remainder;
    }

    private @Nullable JsonNode map(Schema valueType, boolean json, JsonNode object) throws IOException {
        ObjectNode remainder = null;
        out.writeMapStart();
        out.setItemCount(object.size());
        for (Map.Entry<String, JsonNode> member : object.properties()) {
            JsonNode left = string(member.getKey()) ? value(valueType, json, member.getValue()) : MISFIT;
            if (isMisfit(left)) {
                return MISFIT;
            }
            remainder = Remainders.with(remainder, member.getKey(), left);
        }
        out.writeMapEnd();
        return remainder;
    }

    /** A number that fits but is spelled otherwise, such as 1.0, fills its column and is its own remainder too. */
    private @Nullable JsonNode whole(JsonNode number) throws IOException {
        if (number.isInt() || number.isLong()) {
            out.writeLong(number.longValue());
            return null;
        }
        try {
            long value = number.decimalValue().longValueExact();
            out.writeLong(value);
            return Long.toString(value).equals(number.asText()) ? null : number;
        } catch (ArithmeticException e) {
            return MISFIT;
        }
    }

    private @Nullable JsonNode fraction(JsonNode number) throws IOException {
        String written = number.asText();
        double value = NumberInput.parseDouble(written, true);
        if (!Double.isFinite(value)) {
            return MISFIT;
        }
        out.writeDouble(value);
        String held = Doubles.text(value);
        if (held.equals(written)) {
            return null;
        }
        return new BigDecimal(held).compareTo(number.decimalValue()) == 0 ? number : MISFIT;
    }

    private boolean scalar(Schema type, boolean json, JsonNode value) throws IOException {
        if (type.getType() == Schema.Type.STRING) {
            return json ? string(JsonValues.write(value)) : value.isTextual() && string(value.textValue());
        } else if (type.getType() == Schema.Type.BOOLEAN && value.isBoolean()) {
            out.writeBoolean(value.booleanValue());
            return true;
        } else if (type.getType() == Schema.Type.ENUM && value.isTextual() && type.hasEnumSymbol(value.textValue())) {
            out.writeEnum(type.getEnumOrdinal(value.textValue()));
            return true;
        }
        return false;
    }

    private boolean string(String text) throws IOException {
        out.writeString(text);
        return PlainJson.escapeLoneSurrogates(text).equals(text);
    }
}
