package dev.sluice.app.check;

import dev.sluice.app.cli.CommandFailure;
import dev.sluice.app.client.Publisher;
import dev.sluice.app.contract.PromptOptions;
import dev.sluice.app.contract.Prompting;
import dev.sluice.app.input.Entry;
import dev.sluice.app.input.InputFile;
import dev.sluice.app.provider.Provider;
import dev.sluice.app.settings.Catalog;
import dev.sluice.app.settings.Settings;
import dev.sluice.engine.contract.RepairPolicy;
import dev.sluice.engine.event.Admission;
import dev.sluice.engine.event.Cause;
import dev.sluice.engine.event.Intake;
import dev.sluice.engine.model.Completion;
import dev.sluice.engine.verdict.Milestones;
import dev.sluice.engine.verdict.Problem;
import dev.sluice.engine.verdict.Reason;
import dev.sluice.engine.verdict.Verdict;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The work of {@code sluice extract}. Calls overlap, within the repair settings' limits, and results keep their order. */
final class Extraction {
    /** A response to publish, or else a result to print. */
    private record Done(@Nullable Entry response, @Nullable Result result) {}

    private final Prompting prompting;
    private final Repairs calls;
    private final Intake intake;
    private final boolean publish;
    private final Summary summary = new Summary();
    private int printed;

    private Extraction(Prompting prompting, Repairs calls, boolean publish) {
        this.prompting = prompting;
        this.calls = calls;
        this.intake = new Intake(prompting.contracts());
        this.publish = publish;
    }

    static void run(Settings settings, PromptOptions prompt, List<String> named, boolean publish) {
        Prompting prompting = Prompting.of(settings, prompt);
        List<InputFile> files = InputFile.all(named.stream().distinct().toList());
        int ahead = 4 * settings.get(Catalog.REPAIR_CONCURRENCY);
        try (Repairs calls = new Repairs(Provider.from(settings).orElseThrow(), settings)) {
            Extraction extraction = new Extraction(prompting, calls, publish);
            if (publish) {
                // The publisher finds its cluster first, so no call is spent on a response that has nowhere to go.
                Publisher.publish(settings, (sink, beforeWaiting) -> extraction.all(files, ahead, sink), false);
                if (extraction.printed > 0) {
                    throw CommandFailure.failed(extraction.printed + " got no response to publish; see the results");
                }
            } else {
                extraction.all(files, ahead, response -> {});
                extraction.summary.print();
            }
        }
    }

    private void all(List<InputFile> files, int ahead, Consumer<Entry> responses) {
        Queue<CompletableFuture<Done>> pending = new ArrayDeque<>();
        for (InputFile file : files) {
            pending.add(one(file));
            while (!pending.isEmpty()
                    && (pending.size() >= ahead || pending.element().isDone())) {
                finish(pending.remove().join(), responses);
            }
        }
        pending.forEach(done -> finish(done.join(), responses));
        summary.clearProgress();
    }

    private CompletableFuture<Done> one(InputFile file) {
        Task task;
        try {
            task = Task.read(file, prompting, publish);
        } catch (IOException e) {
            Admission.DeadLetter cause =
                    new Admission.DeadLetter(Cause.NOT_AN_EVENT, String.valueOf(e.getMessage()), file.name());
            return CompletableFuture.completedFuture(
                    new Done(null, new Result.Dead(Entry.of(file.name(), new byte[0]), cause)));
        }
        return calls.ask(task.question()).thenCompose(completion -> judge(task.event(completion), completion));
    }

    private CompletableFuture<Done> judge(Entry event, Completion completion) {
        if (completion instanceof Completion.Failed failed
                && intake.admit(event.event()) instanceof Admission.Accepted response) {
            Reason reason = failed.failure().reason();
            Verdict held = new Verdict.Held(
                    reason,
                    List.of(new Problem(reason.code(), "", failed.message())),
                    null,
                    List.of(),
                    new Milestones(false, false, false));
            return CompletableFuture.completedFuture(
                    new Done(null, Result.Judged.of(response, held, prompting.contracts(), Instant.now())));
        } else if (publish) {
            return CompletableFuture.completedFuture(new Done(event, null));
        }
        Result first = Check.judge(intake, prompting.contracts(), event);
        boolean mayAskAgain = prompting.contract().repairPolicy().byModel() == RepairPolicy.ByModel.REGENERATE;
        return (mayAskAgain ? calls.mend(first) : CompletableFuture.completedFuture(first))
                .thenApply(result -> new Done(null, result));
    }

    private void finish(Done done, Consumer<Entry> responses) {
        Result result = done.result();
        if (result == null) {
            responses.accept(Objects.requireNonNull(done.response()));
            return;
        }
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        try {
            new JsonLinesFormat().write(List.of(result), line);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Check.print(new OrderedRun.Batch(List.of(result), line));
        printed++;
        summary.add(result);
        summary.showProgress();
    }
}
