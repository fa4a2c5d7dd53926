import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;

/** Sends a model's answer, read from stdin, to Sluice. Arguments: BOOTSTRAP_SERVERS REQUEST_ID. */
public class Produce {
    public static void main(String[] args) throws Exception {
        Map<String, Object> event = Map.of(
                "request_id", args[1],
                "schema", Map.of("name", "code_review", "version", "v2"),
                "output", new String(System.in.readAllBytes(), UTF_8),
                "finish_reason", "stop", // Pass on the provider's own word.
                "model", "coder-large",
                "prompt_version", "v8",
                "context", Map.of("pull_request", 41, "changed_files", List.of("src/login.py")));

        Map<String, Object> config = Map.of("bootstrap.servers", args[0]);
        try (var producer = new KafkaProducer<>(config, new StringSerializer(), new StringSerializer())) {
            var record = new ProducerRecord<>("sluice.raw", "pr-41", new ObjectMapper().writeValueAsString(event));
            record.headers().add("source", "ci-bot".getBytes(UTF_8));
            producer.send(record).get(); // Throws if the broker did not take it.
        }
    }
}
