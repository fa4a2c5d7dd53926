package dev.sluice.app.contract;

import dev.sluice.app.cli.CommandFailure;
import dev.sluice.app.cli.ContractNames;
import dev.sluice.app.source.ContractSource;
import dev.sluice.engine.contract.Contract;
import dev.sluice.engine.contract.ContractFile;
import dev.sluice.engine.contract.ContractId;
import dev.sluice.engine.contract.Contracts;
import dev.sluice.engine.diff.ContractDiff;
import dev.sluice.engine.diff.Difference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The work of {@code sluice contract diff}. */
final class Comparing {
    private final Supplier<ContractSource> source;
    private final ContractOptions terminal;
    private @Nullable Contracts contracts;

    /** Two files need no source of contracts, so it is asked for only when a contract is named. */
    Comparing(Supplier<ContractSource> source, ContractOptions terminal) {
        this.source = source;
        this.terminal = terminal;
    }

    int run(String olderName, String newerName, boolean json) {
        Contract older = load(olderName);
        Contract newer = load(newerName);
        boolean schemasOnly = Stream.of(olderName, newerName)
                .anyMatch(name -> isFile(name) && ContractFile.isBareSchema(Path.of(name)));
        if (schemasOnly && !older.policy().equals(newer.policy())) {
            terminal.note("Rules and actions are not compared, since one side is only a schema.");
        }
        ContractDiff diff = schemasOnly ? ContractDiff.ofSchemas(older, newer) : ContractDiff.of(older, newer);
        if (json) {
            terminal.printJson(diff);
        } else {
            print("Breaking:", diff.breaking());
            print("Compatible:", diff.compatible());
            terminal.say(newerName + (diff.breaking().isEmpty() ? " is safe for" : " breaks") + " the consumers of "
                    + olderName + ".");
        }
        return diff.breaking().isEmpty() ? 0 : 1;
    }

    private void print(String heading, List<Difference> differences) {
        if (!differences.isEmpty()) {
            terminal.say(heading);
        }
        for (Difference difference : differences) {
            String place = difference.pointer().isEmpty() ? "(document)" : difference.pointer();
            terminal.say("  " + place + ": " + difference.message());
        }
    }

    private static boolean isFile(String name) {
        return Files.exists(Path.of(name)) && !Files.isDirectory(Path.of(name));
    }

    private Contract load(String name) {
        if (isFile(name)) {
            return ContractFile.load(Path.of(name));
        } else if (!name.matches("[^:/]+[:/][^:/]+") || name.endsWith(".json")) {
            throw CommandFailure.usage(name + " is neither a file nor NAME:VERSION, as in code_review:v2");
        }
        ContractId id = ContractNames.parse(name);
        if (contracts == null) {
            contracts = source.get().load();
        }
        return ContractNames.find(contracts, id);
    }
}
