package dev.sluice.engine.diff;

import dev.sluice.engine.contract.ActionPolicy;
import dev.sluice.engine.contract.BusinessRule;
import dev.sluice.engine.contract.Policy;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compares what two policies let through to consumers. How an answer is repaired does not reach them. */
final class PolicyDiff {
    private final List<Difference> breaking = new ArrayList<>();
    private final List<Difference> compatible = new ArrayList<>();

    private PolicyDiff() {}

    static ContractDiff of(Policy older, Policy newer) {
        PolicyDiff diff = new PolicyDiff();
        diff.rules(older.rules(), newer.rules());
        diff.actions(older.actions(), newer.actions());
        return new ContractDiff(diff.breaking, diff.compatible);
    }

    /** A rule is known by its expression, so a new id or message changes nothing. */
    private void rules(List<BusinessRule> older, List<BusinessRule> newer) {
        for (BusinessRule rule : older) {
            if (newer.stream().anyMatch(other -> upholds(other, rule))) {
                continue;
            }
            String change = "was removed";
            if (newer.stream().anyMatch(other -> sameExpression(other, rule))) {
                change = "now only asks for review, so a reviewer may pass what fails it";
            } else if (newer.stream().anyMatch(other -> other.id().equals(rule.id()))) {
                change = "was changed, and cannot be proven as strict";
            }
            breaking.add(new Difference(rule.pointer(), "the rule " + rule.id() + " " + change));
        }
        for (BusinessRule rule : newer) {
            if (older.stream().noneMatch(other -> other.id().equals(rule.id()) || sameExpression(other, rule))) {
                compatible.add(new Difference(rule.pointer(), "the rule " + rule.id() + " is new"));
            }
        }
    }

    private static boolean upholds(BusinessRule newer, BusinessRule older) {
        return sameExpression(newer, older) && (older.asksForReview() || !newer.asksForReview());
    }

    private static boolean sameExpression(BusinessRule one, BusinessRule other) {
        return one.require().source().strip().equals(other.require().source().strip());
    }

    private void actions(@Nullable ActionPolicy older, @Nullable ActionPolicy newer) {
        if (older == null) {
            if (newer != null) {
                compatible.add(new Difference(newer.at(), "actions are now limited by a policy"));
            }
        } else if (newer == null || !newer.at().equals(older.at())) {
            breaking.add(new Difference(older.at(), "the actions here are no longer limited by a policy"));
        } else {
            Stream.of(older.allow(), older.needsApproval(), newer.allow(), newer.needsApproval())
                    .flatMap(Set::stream)
                    .distinct()
                    .forEach(action -> action(action, older, newer));
        }
    }

    private void action(String action, ActionPolicy older, ActionPolicy newer) {
        Standing before = Standing.of(action, older);
        Standing after = Standing.of(action, newer);
        if (before != after) {
            (after.compareTo(before) > 0 ? breaking : compatible)
                    .add(new Difference(
                            older.at(),
                            "the action " + action + " was " + before.words + " and is now " + after.words));
        }
    }

    /** From the strictest. */
    private enum Standing {
        FORBIDDEN("forbidden"),
        ON_APPROVAL("allowed on approval"),
        ALLOWED("allowed");

        final String words;

        Standing(String words) {
            this.words = words;
        }

        static Standing of(String action, ActionPolicy policy) {
            if (policy.allow().contains(action)) {
                return ALLOWED;
            }
            return policy.needsApproval().contains(action) ? ON_APPROVAL : FORBIDDEN;
        }
    }
}
