package dev.sluice.engine.read;

/**
 * A stretch of the output that may be the document.
 *
 * @param end past the value; for a broken object, past the brace that balances it, or the end of the output
 * @param draft it stands in a reasoning block that follows other candidates: it can contest an answer but not be one
 * @param openBracket the offset of the outermost bracket before it that is still open, or -1
 */
public record Candidate(Reading reading, int end, boolean draft, int openBracket) {
    public int start() {
        return reading.start();
    }
}
