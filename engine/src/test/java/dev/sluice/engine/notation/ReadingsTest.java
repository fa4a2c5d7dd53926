package dev.sluice.engine.notation;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashSet;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ReadingsTest {
    @Test
    void yamlIsReadAsAnOutlineOnlyWhenThatIsAskedFor() {
        // Only the reader of outlines asks which words are fields.
        Set<String> asked = new HashSet<>();
        Readings readings = Notations.read("size: 4, count=2\nname: bolt", name -> {
            asked.add(name);
            return name.equals("count");
        });

        assertThat(readings.isEmpty()).isFalse();
        assertThat(readings.iterator().next().path("size").asText()).isEqualTo("4, count=2");
        assertThat(asked).isEmpty();

        assertThat(readings.stream().map(reading -> reading.path("size").asText()))
                .containsExactly("4, count=2", "4");
    }
}
