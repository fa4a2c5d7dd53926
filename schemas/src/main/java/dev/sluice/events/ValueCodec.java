package dev.sluice.events;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;

/** How the values of one Avro type look in plain JSON. */
interface ValueCodec {
    void write(JsonGenerator out, Object value) throws IOException;

    /** Reads from the current token to the value's last. */
    Object read(JsonSource in) throws IOException;
}
