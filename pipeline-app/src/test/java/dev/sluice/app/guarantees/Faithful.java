package dev.sluice.app.guarantees;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.app.guarantees.Job.Kind;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Set;
import java.util.stream.Collectors;

/** A delivery has the facts that the model or the reviewer meant, digit for digit. What is held is untouched. */
final class Faithful extends Guarantee {
    @Override
    void see(Outcome outcome) {
        Job job = outcome.job();
        require(outcome.key().equals(job.requestId()), outcome, "lost its key");
        switch (outcome.place()) {
            case VALIDATED -> delivered(outcome, job);
            case REVIEW, REJECTED -> require(outcome.text("output").equals(job.output()), outcome, "has another text");
            case DEAD_LETTER -> require(outcome.value().asText().equals(job.event()), outcome, "has other bytes");
        }
    }

    /** Avro does not keep the order of keys. */
    private static Set<String> members(JsonNode document) {
        return document.propertyStream()
                .map(member -> member.getKey()
                        + (member.getValue().isTextual() ? " is text " : " is ")
                        + member.getValue().asText())
                .collect(Collectors.toSet());
    }

    private static JsonNode parse(String document) {
        try {
            return Outcome.JSON.readTree(document);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void delivered(Outcome outcome, Job job) {
        String meant = job.document(outcome.version(), outcome.isApproval() ? job.approvedAmount() : job.amount());
        require(members(outcome.value().path("payload")).equals(members(parse(meant))), outcome, "has other facts");
        boolean changed = !job.document(job.version(), outcome.isApproval() ? job.approvedAmount() : job.amount())
                .equals(job.output());
        require(outcome.value().path("changes").isEmpty() != changed, outcome, "does not list its changes");
        require(job.kind() != Kind.CUT_OFF || outcome.isApproval(), outcome, "was completed by a guess");
    }
}
