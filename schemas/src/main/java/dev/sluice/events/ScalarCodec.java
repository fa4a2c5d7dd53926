package dev.sluice.events;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.format.DateTimeParseException;

/** The Avro types that have no parts. */
enum ScalarCodec implements ValueCodec {
    STRING("a string"),
    STRING_OR_NUMBER("a string or a number"),
    INLINE_JSON("JSON"),
    BOOLEAN("true or false"),
    INT("a whole number that fits 32 bits"),
    LONG("a whole number that fits 64 bits"),
    DOUBLE("a number"),
    TIMESTAMP("an ISO 8601 instant"),
    BYTES("a Base64 string");

    /** Room for any long with a fraction of zeros, as data frames write counts; longer text is not converted. */
    private static final int MAX_WHOLE_NUMBER_CHARS = 40;

    private final String description;

    ScalarCodec(String description) {
        this.description = description;
    }

    @Override
    public void write(JsonGenerator out, Object value) throws IOException {
        switch (this) {
            case STRING, STRING_OR_NUMBER, TIMESTAMP -> out.writeString(value.toString());
            case INLINE_JSON -> out.writeRawValue(PlainJson.escapeLoneSurrogates((String) value));
            case BOOLEAN -> out.writeBoolean((Boolean) value);
            case INT, LONG -> out.writeNumber(((Number) value).longValue());
            case DOUBLE -> out.writeNumber((Double) value);
            case BYTES -> {
                ByteBuffer buffer = (ByteBuffer) value;
                byte[] bytes = new byte[buffer.remaining()];
                buffer.get(buffer.position(), bytes);
                out.writeBinary(bytes);
            }
        }
    }

    @Override
    public Object read(JsonSource in) throws IOException {
        JsonParser parser = in.parser();
        if (!accepts(parser)) {
            throw in.expected(description);
        }
        try {
            return switch (this) {
                case STRING, STRING_OR_NUMBER -> parser.getText();
                case INLINE_JSON -> in.rawValue();
                case BOOLEAN -> parser.getBooleanValue();
                case INT -> parser.getDecimalValue().intValueExact();
                case LONG -> parser.getDecimalValue().longValueExact();
                case DOUBLE -> parser.getDoubleValue();
                case TIMESTAMP -> Instant.parse(parser.getText());
                case BYTES -> ByteBuffer.wrap(parser.getBinaryValue());
            };
        } catch (ArithmeticException | NumberFormatException | DateTimeParseException e) {
            throw new MalformedJsonException(in.place() + " must be " + description);
        }
    }

    private boolean accepts(JsonParser parser) throws IOException {
        JsonToken token = parser.currentToken();
        return switch (this) {
            case STRING, TIMESTAMP, BYTES -> token == JsonToken.VALUE_STRING;
            case STRING_OR_NUMBER -> token == JsonToken.VALUE_STRING || token.isNumeric();
            case INLINE_JSON -> true;
            case BOOLEAN -> token.isBoolean();
            case INT, LONG -> token.isNumeric() && parser.getTextLength() <= MAX_WHOLE_NUMBER_CHARS;
            case DOUBLE -> token.isNumeric();
        };
    }
}
