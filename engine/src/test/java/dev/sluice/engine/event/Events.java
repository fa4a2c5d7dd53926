package dev.sluice.engine.event;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.engine.contract.Contract;
import dev.sluice.engine.contract.ContractId;
import dev.sluice.engine.contract.Contracts;
import java.util.List;

/** Events for tests, written with apostrophes for quotes. */
final class Events {
    static final String HEAD = "{'request_id':'r1','schema':{'name':'note','version':'v2'},";
    static final Intake INTAKE = new Intake(Contracts.of(List.of(Contract.of(new ContractId("note", "v2"), "{}"))));

    private Events() {}

    static String json(String text) {
        return text.replace('\'', '"');
    }

    static Admission admit(String event) {
        return INTAKE.admit(json(event).getBytes(UTF_8));
    }

    static Admission.Accepted accepted(String event) {
        Admission admission = admit(event);
        assertThat(admission).isInstanceOf(Admission.Accepted.class);
        return (Admission.Accepted) admission;
    }
}
