package dev.sluice.app.demo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.engine.Engine;
import dev.sluice.engine.contract.Contracts;
import dev.sluice.engine.event.Admission;
import dev.sluice.engine.event.Intake;
import dev.sluice.engine.verdict.Verdict;
import dev.sluice.events.PlainJson;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TrafficTest {
    private final Contracts contracts = Contracts.load(Path.of("../schemas/contracts"));

    @Test
    void everySampleShowsTheOutcomeThatItIsThereFor() {
        Traffic traffic = Traffic.forContracts(contracts);
        assertThat(Stream.concat(traffic.sound().stream(), traffic.faulty().stream()))
                .allSatisfy(sample -> assertThat(outcome(sample)).isEqualTo(sample.expect()));
    }

    private String outcome(Traffic.Sample sample) {
        if (!(new Intake(contracts).admit(PlainJson.write(sample.event("id")))
                instanceof Admission.Accepted response)) {
            return "dead_letter";
        }
        return Engine.check(response.contract(), response.answer()) instanceof Verdict.Delivered delivered
                ? delivered.route().code()
                : "review";
    }
}
