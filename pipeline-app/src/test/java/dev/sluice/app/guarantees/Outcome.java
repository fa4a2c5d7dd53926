package dev.sluice.app.guarantees;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/**
 * A committed record of an output topic, with the input that its headers name.
 *
 * @param version that of a validated topic; otherwise empty
 * @param value for a dead letter, its bytes as text
 * @param waited milliseconds from the sending of the input to the writing of this record
 */
record Outcome(Place place, String version, int input, Job job, String key, JsonNode value, long waited) {
    static final String INPUT = "input";
    static final String SENT = "sent";

    /** Keeps every digit. */
    static final ObjectMapper JSON = JsonMapper.builder()
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
            .build();

    enum Place {
        VALIDATED,
        REVIEW,
        DEAD_LETTER,
        REJECTED
    }

    static long header(ConsumerRecord<?, ?> record, String name) {
        return Long.parseLong(new String(record.headers().lastHeader(name).value(), UTF_8));
    }

    String text(String field) {
        return value.path(field).asText();
    }

    boolean isCopy() {
        return value.hasNonNull("converted_from");
    }

    boolean isDecision() {
        return value.hasNonNull("decision");
    }

    boolean isReplay() {
        return value.at("/decision/action").asText().equals("replay");
    }

    /** Whether a person has put their own payload in the model's place. */
    boolean isApproval() {
        return value.at("/decision/action").asText().equals("approve");
    }

    boolean isFirst() {
        return !isCopy() && !isDecision();
    }

    @Override
    public String toString() {
        return "input %d (%s, %s) on %s %s"
                .formatted(input, job.requestId(), job.kind(), place, version)
                .strip();
    }
}
