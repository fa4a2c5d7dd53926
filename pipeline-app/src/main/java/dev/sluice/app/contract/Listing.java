package dev.sluice.app.contract;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.app.settings.Catalog;
import dev.sluice.app.settings.Settings;
import dev.sluice.app.source.ContractSource;
import dev.sluice.engine.contract.ActionPolicy;
import dev.sluice.engine.contract.BusinessRule;
import dev.sluice.engine.contract.Contract;
import dev.sluice.engine.contract.ContractId;
import dev.sluice.engine.contract.Deprecation;
import dev.sluice.engine.contract.Policy;
import dev.sluice.topology.config.Topics;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The work of {@code sluice contract list}. */
final class Listing {
    private static final List<String> HEADINGS =
            List.of("CONTRACT", "TOPIC", "RULES", "ACTIONS", "CONVERTS TO", "STATUS");
    private static final Pattern NUMBER = Pattern.compile("\\d+");
    private static final String NONE = "-";

    private Listing() {}

    static void print(Settings settings, boolean json, ContractOptions terminal) {
        Topics topics = new Topics(settings.get(Catalog.TOPICS_PREFIX));
        List<Contract> contracts = ContractSource.of(settings).load().all().stream()
                .sorted(Comparator.comparing(
                                (Contract contract) -> contract.id().name())
                        .thenComparing(contract -> inNumericOrder(contract.id().version())))
                .toList();
        if (json) {
            terminal.printJson(
                    contracts.stream().map(contract -> asJson(contract, topics)).toList());
            return;
        }
        List<List<String>> rows = new ArrayList<>(List.of(HEADINGS));
        contracts.forEach(contract -> rows.add(asRow(contract, topics)));
        String layout = IntStream.range(0, HEADINGS.size())
                .map(column -> rows.stream()
                        .mapToInt(row -> row.get(column).length())
                        .max()
                        .orElseThrow())
                .mapToObj(width -> "%-" + width + "s")
                .collect(Collectors.joining("  "));
        rows.forEach(row -> terminal.say(layout.formatted(row.toArray()).stripTrailing()));
    }

    /** Puts v10 after v9. */
    private static String inNumericOrder(String version) {
        return NUMBER.matcher(version)
                .replaceAll(number -> "0".repeat(Math.max(0, 20 - number.group().length())) + "$0");
    }

    private static List<String> asRow(Contract contract, Topics topics) {
        Policy policy = contract.policy();
        ActionPolicy actions = policy.actions();
        return List.of(
                contract.id().toString(),
                topics.validated(contract.id()),
                policy.rules().isEmpty()
                        ? NONE
                        : Integer.toString(policy.rules().size()),
                actions == null
                        ? NONE
                        : actions.allow().size() + " allowed, "
                                + actions.needsApproval().size() + " on approval",
                policy.converters().isEmpty() ? NONE : String.join(", ", targets(policy)),
                status(policy.deprecation()));
    }

    private static String status(@Nullable Deprecation deprecation) {
        if (deprecation == null) {
            return "current";
        }
        String sunset = deprecation.isPastSunset(Instant.now()) ? ", past its sunset of " : ", sunset ";
        return "deprecated"
                + (deprecation.sunset() == null ? "" : sunset + deprecation.sunset())
                + (deprecation.replacement() == null ? "" : ", use " + deprecation.replacement());
    }

    private static List<String> targets(Policy policy) {
        return policy.converters().keySet().stream().map(ContractId::version).toList();
    }

    private static ObjectNode asJson(Contract contract, Topics topics) {
        Policy policy = contract.policy();
        ObjectNode json = JsonNodeFactory.instance
                .objectNode()
                .put("name", contract.id().name())
                .put("version", contract.id().version())
                .put("topic", topics.validated(contract.id()));
        ArrayNode rules = json.putArray("rules");
        for (BusinessRule rule : policy.rules()) {
            rules.addObject()
                    .put("id", rule.id())
                    .put("message", rule.message())
                    .put("asks_for_review", rule.asksForReview());
        }
        ActionPolicy actions = policy.actions();
        json.putNull("actions");
        if (actions != null) {
            json.putObject("actions")
                    .put("at", actions.at())
                    .putPOJO("allow", actions.allow())
                    .putPOJO("needs_approval", actions.needsApproval());
        }
        json.putPOJO("converts_to", targets(policy));
        Deprecation deprecation = policy.deprecation();
        json.putNull("deprecated");
        if (deprecation != null) {
            json.putObject("deprecated")
                    .put("sunset", Objects.toString(deprecation.sunset(), null))
                    .put("past_sunset", deprecation.isPastSunset(Instant.now()))
                    .put("replacement", deprecation.replacement());
        }
        return json;
    }
}
