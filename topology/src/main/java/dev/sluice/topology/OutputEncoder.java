package dev.sluice.topology;

import dev.sluice.events.PlainJson;
import org.apache.avro.specific.SpecificRecordBase;

/** Gives public records their bytes. Called on stream threads, so it must not wait for anything. */
public interface OutputEncoder {
    OutputEncoder PLAIN_JSON = (topic, record) -> PlainJson.write(record);

    byte[] encode(String topic, SpecificRecordBase record);
}
