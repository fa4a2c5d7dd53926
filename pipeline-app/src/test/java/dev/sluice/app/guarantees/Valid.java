package dev.sluice.app.guarantees;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.app.guarantees.Outcome.Place;

/** A record on a validated topic passes that topic's schema, rule and action policy, as written out here by hand. */
final class Valid extends Guarantee {
    @Override
    void see(Outcome outcome) {
        if (outcome.place() != Place.VALIDATED) {
            return;
        }
        JsonNode payload = outcome.value().path("payload");
        JsonNode amount = payload.path(Job.amountField(outcome.version()));
        String action = payload.path("action").asText();
        require(
                payload.size() == 5
                        && payload.path("id").isTextual()
                        && amount.isIntegralNumber()
                        && payload.path("fee").isNumber()
                        && payload.path("account").isNumber(),
                outcome,
                "fails the schema");
        require(amount.asLong() <= Job.MAX_AMOUNT, outcome, "breaks the rule");
        require(
                action.equals(Job.ALLOWED) || (action.equals(Job.GUARDED) && outcome.isApproval()),
                outcome,
                "has an action that is not allowed");
    }
}
