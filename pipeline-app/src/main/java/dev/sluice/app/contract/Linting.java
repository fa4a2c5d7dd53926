package dev.sluice.app.contract;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.app.cli.CommandFailure;
import dev.sluice.app.cli.ContractNames;
import dev.sluice.app.source.ContractSource;
import dev.sluice.engine.contract.BrokenContractsException;
import dev.sluice.engine.contract.Contract;
import dev.sluice.engine.contract.Contracts;
import dev.sluice.engine.lint.Advice;
import dev.sluice.engine.lint.Finding;
import dev.sluice.engine.lint.Lint;
import dev.sluice.engine.schema.SchemaSources;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** The work of {@code sluice contract lint}. */
final class Linting {
    private Linting() {}

    static int run(
            ContractSource source, List<String> names, List<String> skipped, boolean json, ContractOptions terminal) {
        requireAdvice(skipped);
        List<Finding> findings = find(source.read(), names).stream()
                .filter(finding -> isError(finding) || !skipped.contains(finding.code()))
                .sorted(Comparator.comparing(Linting::isError))
                .toList();
        long errors = findings.stream().filter(Linting::isError).count();
        if (json) {
            terminal.printJson(findings.stream().map(Linting::asJson).toList());
        } else {
            for (Finding finding : findings) {
                terminal.say(finding.place() + ": " + finding.severity().code() + ": " + finding.message() + "; "
                        + finding.remedy() + " [" + finding.code() + "]");
            }
        }
        terminal.note("Errors: " + errors + ". Advice: " + (findings.size() - errors) + ".");
        return errors > 0 ? 1 : 0;
    }

    private static void requireAdvice(List<String> skipped) {
        List<String> codes = Stream.of(Advice.values()).map(Advice::code).toList();
        for (String code : skipped) {
            if (!codes.contains(code)) {
                throw CommandFailure.usage("--skip leaves out advice, and no advice has the code " + code
                        + ". There are: " + String.join(", ", codes) + ".");
            }
        }
    }

    private static List<Finding> find(SchemaSources documents, List<String> names) {
        Contracts contracts;
        try {
            contracts = Contracts.load(documents);
        } catch (BrokenContractsException e) {
            return String.valueOf(e.getMessage())
                    .lines()
                    .map(Linting::loadFault)
                    .toList();
        }
        List<Contract> named =
                names.stream().map(name -> ContractNames.find(contracts, name)).toList();
        return Lint.of(names.isEmpty() ? contracts.all() : named, contracts);
    }

    private static Finding loadFault(String line) {
        String[] parts = line.split(": ", 2);
        return new Finding(
                Finding.Severity.ERROR,
                parts[0],
                "does_not_load",
                parts[parts.length - 1],
                "the other checks run once everything loads");
    }

    private static boolean isError(Finding finding) {
        return finding.severity() == Finding.Severity.ERROR;
    }

    private static ObjectNode asJson(Finding finding) {
        return JsonNodeFactory.instance
                .objectNode()
                .put("severity", finding.severity().code())
                .put("place", finding.place())
                .put("code", finding.code())
                .put("message", finding.message())
                .put("remedy", finding.remedy());
    }
}
