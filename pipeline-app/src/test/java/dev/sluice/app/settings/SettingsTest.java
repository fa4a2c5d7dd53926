package dev.sluice.app.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SettingsTest {
    @TempDir
    Path folder;

    @Test
    void flagsBeatVariablesWhichBeatTheFile() throws IOException {
        Settings settings = Settings.load(
                file(
                        "\uFEFFthreads: 2\r\nhttp: {port: 1}\r\ntopics.partitions: 3\r\nbootstrap-servers: ['a:1', 'b:2']\r\nkafka:\r\n  sasl.mechanism: PLAIN\r\n"),
                Map.of("SLUICE_HTTP_PORT", "4", "SLUICE_THREADS", "5", "SLUICE_KAFKA_SECURITY_PROTOCOL", "SSL"),
                Map.of("http-port", "6"));
        assertThat(settings.get(Catalog.TOPICS_PARTITIONS)).isEqualTo(3);
        assertThat(settings.get(Catalog.THREADS)).isEqualTo(5);
        assertThat(settings.get(Catalog.HTTP_PORT)).isEqualTo(6);
        assertThat(settings.get(Catalog.BOOTSTRAP_SERVERS)).isEqualTo("a:1,b:2");
        assertThat(settings.kafka()).isEqualTo(Map.of("sasl.mechanism", "PLAIN", "security.protocol", "SSL"));
    }

    @Test
    void reportsEveryFaultAtOnceAndNoValue() throws IOException {
        Path file = file("treads: hunter2\nmetrics:\n  window: hunter2\nhttp.port: 1\nhttp_port: 2\n");
        assertThatThrownBy(() -> Settings.load(
                        file, Map.of("SLUICE_DATADIR", "hunter2"), Map.of("kafka-port", "0"), Catalog.CONTRACTS))
                .hasMessageContainingAll(
                        ":1: unknown setting treads; did you mean threads?",
                        ":3: metrics.window must be a duration",
                        ":5: http_port is already set",
                        "did you mean SLUICE_DATA_DIR?",
                        "kafka_port must be",
                        "contracts is not set")
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void quotesNothingFromBrokenYaml() throws IOException {
        Path file = file("kafka:\n  ssl.key.password: *hunter2\n");
        assertThatThrownBy(() -> Settings.load(file, Map.of(), Map.of()))
                .hasMessageContaining(":2: not valid YAML")
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void ignoresWhatKubernetesInjects() {
        Settings settings = Settings.load(
                null,
                Map.of(
                        "SLUICE_SERVICE_HOST",
                        "10.0.0.1",
                        "SLUICE_SERVICE_PORT_HTTP",
                        "80",
                        "SLUICE_PORT",
                        "tcp://10.0.0.1:80",
                        "SLUICE_PORT_80_TCP_ADDR",
                        "10.0.0.1",
                        "SLUICE_KAFKA_PORT",
                        "tcp://10.0.0.2:1",
                        "SLUICE_KAFKA_SERVICE_HOST",
                        "10.0.0.2"),
                Map.of());
        assertThat(settings.isSet(Catalog.KAFKA_PORT)).isFalse();
        assertThat(settings.kafka()).isEmpty();
    }

    @Test
    void theManualListsEveryDeclaration() throws IOException {
        Settings defaults = Settings.load(null, Map.of(), Map.of());
        Catalog.all()
                .forEach(setting ->
                        assertThat(defaults.find(setting).isPresent()).isEqualTo(setting.defaultText() != null));
        assertThat(Files.readAllLines(Path.of("../docs/settings.md")))
                .filteredOn(line -> line.startsWith("| `"))
                .containsExactlyElementsOf(Catalog.all().stream()
                        .map(setting -> "| `%s` | `%s` | %s | %s | %s |"
                                .formatted(
                                        setting.name(),
                                        setting.variable(),
                                        setting.defaultText() == null ? "none" : "`" + setting.defaultText() + "`",
                                        setting.type().expected(),
                                        setting.description()))
                        .toList());
    }

    private Path file(String text) throws IOException {
        return Files.writeString(folder.resolve("sluice.yaml"), text);
    }
}
