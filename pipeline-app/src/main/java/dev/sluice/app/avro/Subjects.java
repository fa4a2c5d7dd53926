package dev.sluice.app.avro;

import dev.sluice.app.registry.RegistrySchema;
import dev.sluice.engine.avro.EventSchemas;
import dev.sluice.engine.contract.Contract;
import dev.sluice.events.AlertEvent;
import dev.sluice.events.MetricsRecord;
import dev.sluice.events.RejectedEvent;
import dev.sluice.events.ReviewEvent;
import dev.sluice.topology.config.Topics;
import java.util.List;
import org.apache.avro.Schema;

/** The subject of each output topic, with its schema. */
public final class Subjects {
    /** A topic, and the schema of its values. */
    public record Output(String topic, Schema schema) {
        public String subject() {
            return topic + "-value";
        }

        public RegistrySchema registrySchema() {
            return RegistrySchema.avro(schema.toString());
        }
    }

    private Subjects() {}

    /** The outputs that every deployment has. */
    public static List<Output> common(Topics topics) {
        return List.of(
                new Output(topics.review(), EventSchemas.of(ReviewEvent.getClassSchema())),
                new Output(topics.rejected(), EventSchemas.of(RejectedEvent.getClassSchema())),
                new Output(topics.metrics(), EventSchemas.of(MetricsRecord.getClassSchema())),
                new Output(topics.alerts(), EventSchemas.of(AlertEvent.getClassSchema())));
    }

    public static Output validated(Topics topics, Contract contract) {
        return new Output(topics.validated(contract.id()), EventSchemas.validated(contract));
    }
}
