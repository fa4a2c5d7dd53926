package dev.sluice.app.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import org.junit.jupiter.api.Test;

class AlertRulesIT {
    private static final Path FOLDER = Prometheus.DEPLOY.resolve("prometheus");

    @Test
    void rulesPassTheirUnitTests() throws Exception {
        assertPromtoolPasses("test", "rules", "alerts.test.yml");
    }

    @Test
    void configurationIsValid() throws Exception {
        assertPromtoolPasses("check", "config", "prometheus.yml");
    }

    @Test
    void everyRuleHasARunbookAndATest() throws IOException {
        String manual = Files.readString(Path.of("../docs/monitoring.md"));
        String tests = Files.readString(FOLDER.resolve("alerts.test.yml"));
        assertThat(Prometheus.rules()).isNotEmpty();
        for (JsonNode rule : Prometheus.rules()) {
            String name = rule.get("alert").asText();
            assertThat(rule.at("/annotations/runbook").asText())
                    .isEqualTo("docs/monitoring.md#" + name.toLowerCase(Locale.ROOT));
            assertThat(manual.lines()).contains("### " + name);
            assertThat(tests).contains("- alertname: " + name);
        }
    }

    private static void assertPromtoolPasses(String verb, String kind, String file) throws Exception {
        Process promtool = new ProcessBuilder(
                        Programs.find("prometheus", "promtool").toString(), verb, kind, file)
                .directory(FOLDER.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(promtool.getInputStream().readAllBytes(), UTF_8);
        assertThat(promtool.waitFor()).as(output).isZero();
    }
}
