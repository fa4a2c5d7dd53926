package dev.sluice.app.monitoring;

import dev.sluice.app.avro.OutputDecoder;
import dev.sluice.events.AlertEvent;
import dev.sluice.events.MalformedJsonException;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.slf4j.LoggerFactory;

/** Reads the alerts' topic, where a stray record must not stop those behind it. */
final class AlertRecords {
    private AlertRecords() {}

    static List<AlertEvent> in(Iterable<ConsumerRecord<byte[], byte[]>> records, OutputDecoder decoder) {
        List<AlertEvent> alerts = new ArrayList<>();
        for (ConsumerRecord<byte[], byte[]> record : records) {
            try {
                if (record.value() != null) {
                    alerts.add(decoder.read(record, AlertEvent.class));
                }
            } catch (MalformedJsonException e) {
                LoggerFactory.getLogger(AlertRecords.class)
                        .warn("{} holds no alert at offset {}", record.topic(), record.offset());
            }
        }
        return alerts;
    }

    static boolean isRecovery(AlertEvent alert) {
        return alert.getStatus().equals("recovered");
    }
}
