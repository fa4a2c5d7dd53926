package dev.sluice.topology.config;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.engine.contract.Contract;
import dev.sluice.events.PlainJson;
import dev.sluice.events.ValidatedEvent;
import org.apache.avro.specific.SpecificRecordBase;

/** Gives public records their bytes. Called on stream threads, so it must not wait for anything. */
public interface OutputEncoder {
    OutputEncoder PLAIN_JSON = new OutputEncoder() {
        @Override
        public byte[] encode(String topic, SpecificRecordBase record) {
            return PlainJson.write(record);
        }

        @Override
        public byte[] recode(String topic, byte[] json, Class<? extends SpecificRecordBase> type) {
            return json;
        }
    };

    byte[] encode(String topic, SpecificRecordBase record);

    /** A record that {@link PlainJson} has written. */
    default byte[] recode(String topic, byte[] json, Class<? extends SpecificRecordBase> type) {
        return encode(topic, PlainJson.read(json, type));
    }

    /** A validated record, with its payload as a tree and the very contract that it passed. */
    default byte[] encode(String topic, Contract contract, ValidatedEvent record, JsonNode payload) {
        return encode(topic, record);
    }
}
