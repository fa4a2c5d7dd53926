package dev.sluice.app.contract;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.app.cli.CommandFailure;
import dev.sluice.app.cli.ContractNames;
import dev.sluice.app.input.SampleFiles;
import dev.sluice.engine.contract.Contract;
import dev.sluice.engine.contract.ContractId;
import dev.sluice.engine.draft.Drafter;
import dev.sluice.engine.verdict.Answer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The work of {@code sluice contract init}. */
final class Drafting implements SampleFiles.Sink {
    private static final int ENOUGH_SAMPLES = 10;

    private final @Nullable ContractId only;
    private final ContractOptions terminal;
    private final Drafter drafter = new Drafter();
    private @Nullable ContractId named;
    private int used;
    private int unused;

    Drafting(@Nullable String only, ContractOptions terminal) {
        this.only = only == null ? null : ContractNames.parse(only);
        this.terminal = terminal;
    }

    void print(List<String> files, boolean raw) {
        terminal.printJson(draft(files, raw));
    }

    void write(List<String> files, boolean raw, Path directory, String target) {
        ContractId id = ContractNames.parse(target);
        Contract.of(id, "{}"); // Refuses a name that no contract can have, before it becomes a path.
        if (id.name().startsWith(".") || id.version().startsWith(".")) {
            throw CommandFailure.usage("a name or version that starts with a dot would be hidden: " + id);
        }
        Path folder = directory.resolve(id.name());
        Path file = folder.resolve(id.version() + ".schema.json");
        // The versions 2 and v2 are the same.
        for (Path taken : List.of(file, folder.resolve(id.version().replaceFirst("^v(?=\\d)", "") + ".schema.json"))) {
            if (Files.exists(taken)) {
                throw CommandFailure.usage(taken + " exists and is left as it is; choose another version");
            }
        }
        String draft = PrettyJson.of(draft(files, raw)) + "\n";
        try {
            Files.createDirectories(folder);
            Files.writeString(file, draft, StandardOpenOption.CREATE_NEW);
        } catch (IOException e) {
            throw CommandFailure.failed("cannot write " + file + ": " + e);
        }
        terminal.note("Wrote " + file + ". Read it, then run 'sluice contract lint'.");
    }

    private ObjectNode draft(List<String> files, boolean raw) {
        SampleFiles.read(files, raw, this);
        if (used == 0) {
            throw CommandFailure.failed("there is no usable sample" + (only == null ? "" : " of " + only));
        }
        terminal.note("Drafted from " + used + " of " + (used + unused) + " samples.");
        if (drafter.distinct() < ENOUGH_SAMPLES) {
            terminal.note("With so few different samples, optional fields, nulls and enums may not have shown.");
        }
        return drafter.schema();
    }

    @Override
    public void sample(String place, @Nullable ContractId contract, Answer answer) {
        if (contract != null) {
            if (only != null && !only.equals(contract)) {
                return;
            } else if (named != null && !named.equals(contract)) {
                throw CommandFailure.usage(
                        "the events name both " + named + " and " + contract + "; choose one with --contract");
            }
            named = contract;
        }
        drafter.add(answer).ifPresentOrElse(cause -> unusable(place, cause), () -> used++);
    }

    @Override
    public void unusable(String place, String cause) {
        unused++;
        terminal.note(place + ": not used: " + cause);
    }
}
