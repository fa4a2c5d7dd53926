package dev.sluice.app.contract;

import dev.sluice.app.cli.CommandFailure;
import dev.sluice.app.cli.ContractNames;
import dev.sluice.app.source.ContractSource;
import dev.sluice.engine.avro.EventSchemas;
import dev.sluice.engine.contract.Contract;
import dev.sluice.engine.contract.ContractId;
import dev.sluice.engine.export.InexpressibleException;
import dev.sluice.engine.export.SchemaExport;
import dev.sluice.engine.export.Target;
import dev.sluice.engine.json.JsonValues;
import dev.sluice.engine.read.Reader;
import java.util.Locale;

/** The work of {@code sluice contract export}. */
final class Exporting {
    private Exporting() {}

    static void run(ContractSource source, String name, ExportCommand.Provider provider, ContractOptions terminal) {
        ContractId id = ContractNames.parse(name);
        Contract contract = ContractNames.find(source.load(), id);
        if (provider == ExportCommand.Provider.avro) {
            terminal.printJson(Reader.readWhole(EventSchemas.validated(contract).toString(), false)
                    .value());
            return;
        }
        SchemaExport export;
        try {
            export = SchemaExport.of(contract, Target.valueOf(provider.name().toUpperCase(Locale.ROOT)));
        } catch (InexpressibleException e) {
            throw CommandFailure.failed(id + " has no " + provider + " form: " + e.getMessage());
        }
        terminal.printJson(export.schema());
        if (!export.dropped().isEmpty()) {
            terminal.note("Moved into descriptions, and still enforced by Sluice:");
        }
        for (SchemaExport.Dropped dropped : export.dropped()) {
            terminal.note(
                    "  " + dropped.location() + ": " + dropped.keyword() + " " + JsonValues.excerpt(dropped.value()));
        }
    }
}
