package dev.sluice.app.check;

import dev.sluice.app.cli.Terminal;
import dev.sluice.engine.Engine;
import dev.sluice.engine.event.Admission;
import dev.sluice.engine.json.Document;
import dev.sluice.engine.verdict.Answer;
import dev.sluice.engine.verdict.ModelAttempt;
import dev.sluice.engine.verdict.Verdict;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.List;

/** Each result as a paragraph for a person: the output, what each stage made of it, and the outcome. */
final class ExplainFormat implements Format {
    private static final int LABEL_WIDTH = 10;
    private static final int MAX_ROW_CHARS = 600;

    @Override
    public void write(List<Result> results, OutputStream out) throws IOException {
        StringBuilder page = new StringBuilder();
        for (Result result : results) {
            if (result instanceof Result.Judged judged) {
                stages(judged.response(), judged.now(), page);
                attempt(judged.verdict(), page);
                document(judged.verdict(), page);
                judged.copies()
                        .forEach(copy -> row(
                                "convert",
                                copy.target().version() + " gets "
                                        + copy.record().getPayload(),
                                page));
                judged.conversions()
                        .forEach(entry -> entry.getErrors()
                                .forEach(error -> row(
                                        "convert", entry.getVersion() + " gets nothing: " + error.getMessage(), page)));
            } else if (result instanceof Result.Dead dead) {
                String id = dead.letter().requestId();
                heading(
                        id == null
                                ? dead.entry().place()
                                : id + " (" + dead.entry().place() + ")",
                        page);
                row("verdict", "dead letter: " + dead.letter().cause().code(), page);
                row("verdict", dead.letter().message(), page);
            }
            page.append('\n');
        }
        out.write(page.toString().getBytes(StandardCharsets.UTF_8));
    }

    private static void stages(Admission.Accepted response, Instant now, StringBuilder page) {
        Answer answer = response.answer();
        heading(response.requestId() + " (" + response.contract().id() + ")", page);
        row("output", answer.text(), page);
        answer.alternatives().forEach(alternative -> row("or", alternative, page));
        String stopWord = response.event().getFinishReason();
        if (stopWord != null) {
            row("stopped", stopWord, page);
        }
        Engine.explain(response, now).forEach(step -> row(step.stage(), step.text(), page));
    }

    private static void attempt(Verdict verdict, StringBuilder page) {
        ModelAttempt attempt = verdict.attempt();
        if (attempt == null) {
            return;
        }
        String model = attempt.model();
        String cost = attempt.inputTokens() == null || attempt.outputTokens() == null
                ? ""
                : ", " + attempt.inputTokens() + " tokens in and " + attempt.outputTokens() + " out";
        row(
                "model",
                attempt.kind().code()
                        + (model == null ? ": no call" : " by " + model + ": " + attempt.milliseconds() + " ms" + cost),
                page);
        String reply = attempt.reply();
        if (reply != null) {
            row("reply", reply, page);
        }
        attempt.errors().forEach(error -> row(attempt.fidelityChecked() ? "fidelity" : "model", error.message(), page));
        if (verdict instanceof Verdict.Held held) {
            row("outcome", "held, for the reason " + held.reason().code(), page);
        } else {
            verdict.changes().forEach(change -> row("model", change.describe(), page));
            row(
                    "outcome",
                    "delivered, by the route model_repair, "
                            + (attempt.fidelityChecked() ? "and faithful to the output" : "as a new answer"),
                    page);
        }
    }

    private static void document(Verdict verdict, StringBuilder page) {
        if (verdict instanceof Verdict.Delivered delivered) {
            row("payload", delivered.payload().json(), page);
        } else if (verdict instanceof Verdict.Held held) {
            Document reading = held.bestReading();
            if (reading != null) {
                row("reading", reading.json(), page);
            }
        }
    }

    private static void heading(String text, StringBuilder page) {
        page.append(Terminal.printable(text)).append('\n');
    }

    private static void row(String label, String text, StringBuilder page) {
        page.append("  ").append(label).append(" ".repeat(Math.max(1, LABEL_WIDTH - label.length())));
        page.append(Terminal.printable(shortened(text))).append('\n');
    }

    /** Keeps both ends, since wrapping and cut-offs are found there. */
    private static String shortened(String text) {
        int excess = text.codePointCount(0, text.length()) - MAX_ROW_CHARS;
        if (excess <= 0) {
            return text;
        }
        int start = text.offsetByCodePoints(0, MAX_ROW_CHARS / 2);
        return text.substring(0, start) + " [" + excess + " more characters] "
                + text.substring(text.offsetByCodePoints(start, excess));
    }
}
