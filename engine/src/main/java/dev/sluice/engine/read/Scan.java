package dev.sluice.engine.read;

import dev.sluice.engine.clean.Cleaned;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Everything that was found in an output.
 *
 * @param output without any reasoning that was closed but never opened
 * @param lastStrayBrace the offset of the last <code>}</code> in prose that closes nothing, or -1
 * @param lastStrayBracket the same for {@code ]}
 * @param keyOfHeadlessObject the offset of the closing quote of the last key in prose that such a brace follows, or -1
 * @param unclosedReasoning the offset of a reasoning block that starts a line and is never closed, or -1
 * @param limitPassed why the search was given up, if it was
 */
public record Scan(
        Cleaned output,
        List<Candidate> candidates,
        int lastStrayBrace,
        int lastStrayBracket,
        int keyOfHeadlessObject,
        int unclosedReasoning,
        @Nullable Fault limitPassed) {

    static final int MAX_CANDIDATES = 1_000;

    /** Finds the candidates. Only where the model is known to have {@code finished} may brackets be closed. */
    public static Scan of(Cleaned output, boolean finished, boolean findsLatex) {
        return new Scanner(output, finished, findsLatex).scan();
    }
}
