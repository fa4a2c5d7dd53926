package dev.sluice.app.check;

import dev.sluice.app.cli.CommandFailure;
import dev.sluice.app.cli.ContractNames;
import dev.sluice.app.input.Entry;
import dev.sluice.app.input.EventFiles;
import dev.sluice.app.provider.Provider;
import dev.sluice.app.settings.Settings;
import dev.sluice.app.source.ContractSource;
import dev.sluice.engine.Engine;
import dev.sluice.engine.contract.ContractId;
import dev.sluice.engine.contract.Contracts;
import dev.sluice.engine.event.Admission;
import dev.sluice.engine.event.Intake;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;

/** The work of {@code sluice check}: the pipeline's intake and engine, between files and standard output. */
final class Check {
    private Check() {}

    static void run(Settings settings, EventFiles files, Thresholds thresholds, boolean explain)
            throws InterruptedException {
        Contracts contracts = ContractSource.of(settings).load();
        ContractId given = files.defaultContract();
        if (given != null) {
            ContractNames.find(contracts, given);
        }
        Intake intake = new Intake(contracts);
        Summary summary = new Summary();
        Format format = explain ? new ExplainFormat() : new JsonLinesFormat();
        try (Repairs repairs = Provider.from(settings)
                .map(provider -> new Repairs(provider, settings))
                .orElse(null)) {
            new OrderedRun(entry -> judge(intake, contracts, entry), repairs, format).run(files, batch -> {
                print(batch);
                batch.results().forEach(summary::add);
                summary.showProgress();
            });
        } finally {
            summary.clearProgress();
        }
        summary.print();
        if (given == null && summary.foundNoEvent()) {
            System.err.println("For batch results or response bodies add --contract NAME:VERSION, and for a file"
                    + " that is one output add --raw too.");
        }
        thresholds.enforce(summary);
    }

    static Result judge(Intake intake, Contracts contracts, Entry entry) {
        Instant now = Instant.now();
        Admission admission = intake.admit(entry.event());
        return admission instanceof Admission.Accepted response
                ? Result.Judged.of(response, Engine.check(response, now), contracts, now)
                : new Result.Dead(entry, (Admission.DeadLetter) admission);
    }

    static void print(OrderedRun.Batch batch) {
        try {
            batch.formatted().writeTo(System.out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        if (System.out.checkError()) {
            throw CommandFailure.failed("stopped, since standard output is closed or full");
        }
    }
}
