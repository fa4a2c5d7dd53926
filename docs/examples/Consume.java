import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.serialization.StringDeserializer;

/** Acts once on each validated code review, until it is stopped. Argument: BOOTSTRAP_SERVERS. */
public class Consume {
    public static void main(String[] args) throws Exception {
        ObjectMapper json = new ObjectMapper().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);
        Map<String, Object> config = Map.of(
                "bootstrap.servers", args[0],
                "group.id", "merge-bot-java",
                "isolation.level", "read_committed", // Java's default also reads aborted records.
                "auto.offset.reset", "earliest",
                "enable.auto.commit", false);
        Set<String> done = new HashSet<>(); // In a service: a unique key in the database that you write to.

        try (var consumer = new KafkaConsumer<>(config, new StringDeserializer(), new StringDeserializer())) {
            consumer.subscribe(List.of("sluice.validated.code_review.v2"));
            while (true) {
                for (var record : consumer.poll(Duration.ofSeconds(1))) {
                    JsonNode event = json.readTree(record.value());
                    String id = event.get("request_id").asText();
                    if (done.add(id)) {
                        String advice = event.at("/payload/merge_recommendation").asText();
                        System.out.println(id + " " + record.key() + " " + event.get("route").asText() + " " + advice);
                    }
                }
                consumer.commitSync();
            }
        }
    }
}
