package dev.sluice.topology.repair;

import dev.sluice.engine.model.Completion;
import dev.sluice.engine.model.Failure;
import dev.sluice.engine.verdict.Answer;
import dev.sluice.engine.verdict.Finish;
import dev.sluice.topology.stored.ModelReply;
import dev.sluice.topology.stored.NoReply;
import dev.sluice.topology.stored.RepairResult;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.Stream;

/** Turns a completion into its stored form, and back. */
final class RepairResults {
    private RepairResults() {}

    static RepairResult of(long deadline, Completion completion) {
        if (completion instanceof Completion.Failed failed) {
            return new RepairResult(
                    deadline,
                    false,
                    new NoReply(
                            failed.failure().name(),
                            failed.message(),
                            failed.model(),
                            failed.milliseconds(),
                            failed.mayHaveCost()));
        }
        Completion.Reply reply = (Completion.Reply) completion;
        Answer answer = reply.answer();
        List<ByteBuffer> texts = Stream.concat(Stream.of(answer.text()), answer.alternatives().stream())
                .map(RepairResults::codeUnits)
                .toList();
        return new RepairResult(
                deadline,
                true,
                new ModelReply(
                        texts,
                        answer.finish().name(),
                        reply.model(),
                        reply.inputTokens(),
                        reply.outputTokens(),
                        reply.milliseconds()));
    }

    static Completion completion(RepairResult result) {
        if (result.getEnding() instanceof NoReply none) {
            return new Completion.Failed(
                    Failure.valueOf(none.getFailure()),
                    none.getMessage(),
                    none.getModel(),
                    none.getMilliseconds(),
                    none.getMayHaveCost());
        }
        ModelReply reply = (ModelReply) result.getEnding();
        List<String> texts = reply.getTexts().stream()
                .map(text -> text.asCharBuffer().toString())
                .toList();
        return new Completion.Reply(
                new Answer(texts.get(0), Finish.valueOf(reply.getFinish()), texts.subList(1, texts.size())),
                reply.getModel(),
                reply.getInputTokens(),
                reply.getOutputTokens(),
                reply.getMilliseconds());
    }

    /** Stands for a reply that a topic cannot carry. */
    static Completion tooLarge(Completion completion) {
        if (!(completion instanceof Completion.Reply reply)) {
            return completion;
        }
        String message = "the repair model's reply makes the record too large for its topic";
        return new Completion.Failed(Failure.PROVIDER_ERROR, message, reply.model(), reply.milliseconds(), true);
    }

    private static ByteBuffer codeUnits(String text) {
        ByteBuffer bytes = ByteBuffer.allocate(text.length() * Character.BYTES);
        bytes.asCharBuffer().put(text);
        return bytes;
    }
}
