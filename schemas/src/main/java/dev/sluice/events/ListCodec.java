package dev.sluice.events;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** An Avro array. */
record ListCodec(ValueCodec items) implements ValueCodec {
    @Override
    public void write(JsonGenerator out, Object value) throws IOException {
        out.writeStartArray();
        for (Object item : (List<?>) value) {
            items.write(out, item);
        }
        out.writeEndArray();
    }

    @Override
    public Object read(JsonSource in) throws IOException {
        if (!in.parser().isExpectedStartArrayToken()) {
            throw in.expected("a list");
        }
        List<Object> list = new ArrayList<>();
        while (in.parser().nextToken() != JsonToken.END_ARRAY) {
            list.add(items.read(in));
        }
        return list;
    }
}
