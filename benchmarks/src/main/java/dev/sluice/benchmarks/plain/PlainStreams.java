package dev.sluice.benchmarks.plain;

import dev.sluice.app.cluster.Cluster;
import dev.sluice.app.runtime.StreamsSettings;
import dev.sluice.app.settings.Catalog;
import dev.sluice.app.settings.Settings;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.kstream.Consumed;
import org.apache.kafka.streams.kstream.Produced;

/** Runs a rival topology until it is killed, with the very Kafka settings that {@code sluice run} would use. */
public final class PlainStreams {
    public static final String TEXTBOOK = "textbook";
    public static final String PASS_THROUGH = "pass-through";

    private PlainStreams() {}

    /** Takes the name of the topology, then Sluice's settings as {@code --set=NAME=VALUE}. */
    public static void main(String[] arguments) throws IOException {
        Map<String, String> flags = new HashMap<>();
        for (int i = 1; i < arguments.length; i++) {
            String[] parts = arguments[i].split("=", 3);
            flags.put(parts[1], parts[2]);
        }
        Settings settings = Settings.load(null, Map.of(), flags);
        Cluster cluster = Cluster.at(settings.get(Catalog.BOOTSTRAP_SERVERS), settings);
        StreamsBuilder builder = new StreamsBuilder();
        if (arguments[0].equals(TEXTBOOK)) {
            Textbook.addTo(builder, cluster.topics(), new PlainValidation(settings.get(Catalog.CONTRACTS)));
        } else {
            builder.stream(cluster.topics().raw(), Consumed.with(Serdes.ByteArray(), Serdes.ByteArray()))
                    .to(cluster.topics().review(), Produced.with(Serdes.ByteArray(), Serdes.ByteArray()));
        }
        new KafkaStreams(builder.build(), StreamsSettings.of(cluster, settings.get(Catalog.DATA_DIR), Map.of()))
                .start();
    }
}
