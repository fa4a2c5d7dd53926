package dev.sluice.engine.read;

import dev.sluice.engine.json.JsonValues;
import dev.sluice.engine.verdict.Coded;
import dev.sluice.engine.verdict.Problem;
import dev.sluice.engine.verdict.Reason;

/** A place where the text has no reading, or more than one. Most are met in prose, so the message is built late. */
public record Fault(Kind kind, String pointer, int offset) {
    /** The codes of the errors that parsing reports. */
    public enum Kind implements Coded {
        UNEXPECTED_END(Reason.CUT_OFF, "the text ends before the document does"),
        UNFINISHED_SEQUEL(Reason.CUT_OFF, "what may be a correction of the answer starts and never ends"),
        UNCLOSED_STRING(Reason.SYNTAX, "a string is never closed"),
        UNEXPECTED_TEXT(Reason.SYNTAX, "the text stops being JSON"),
        MISSING_VALUE(Reason.SYNTAX, "a value is missing"),
        NOT_A_VALUE(Reason.SYNTAX, "an expression or a bare word stands for a value"),
        BROKEN_CHARACTER(Reason.SYNTAX, "a string holds a control character or half of a surrogate pair"),
        AMBIGUOUS_QUOTES(Reason.AMBIGUOUS, "the quotes can be read in more than one way"),
        AMBIGUOUS_BACKSLASH(Reason.AMBIGUOUS, "a backslash may be an escape or may be meant as written"),
        AMBIGUOUS_SEPARATOR(Reason.AMBIGUOUS, "two values with no comma between them may be one"),
        AMBIGUOUS_COMMENT(Reason.AMBIGUOUS, "what looks like a comment may be part of a value"),
        DUPLICATE_KEY(Reason.AMBIGUOUS, "a key is given twice, with different values"),
        FRAGMENT(Reason.AMBIGUOUS, "the document seems to be only a part of what the model wrote"),
        SECOND_CANDIDATE(Reason.AMBIGUOUS, "a second, different answer starts"),
        OMITTED_ITEMS(Reason.OMISSION, "items are left out"),
        TOO_DEEP(Reason.TOO_DEEP, "the nesting passes the limit of " + Reader.MAX_DEPTH + " levels"),
        NUMBER_TOO_LONG(
                Reason.TOO_COMPLEX,
                "a number passes the limit of %d characters, or of %d digits in its exponent"
                        .formatted(Numbers.MAX_LENGTH, Numbers.MAX_EXPONENT_DIGITS)),
        TOO_MANY_PARTS(
                Reason.TOO_COMPLEX,
                "the text passes the limit of " + Allowance.MAX_PARTS + " objects, lists, keys, strings and decimals"),
        TOO_MANY_CANDIDATES(Reason.TOO_COMPLEX, "the text passes the limit of " + Scan.MAX_CANDIDATES + " candidates");

        private final Reason reason;
        private final String description;

        Kind(Reason reason, String description) {
            this.reason = reason;
            this.description = description;
        }
    }

    private static final int QUOTED_LENGTH = 40;

    public Reason reason() {
        return kind.reason;
    }

    /** Names the field, the line and column in the whole output, and what stands there. */
    public Problem describe(String text) {
        int line = 1;
        int lineStart = 0;
        for (int at = text.indexOf('\n'); at >= 0 && at < offset; at = text.indexOf('\n', at + 1)) {
            line++;
            lineStart = at + 1;
        }
        int quoteEnd = offset;
        while (quoteEnd < text.length() && quoteEnd - offset < QUOTED_LENGTH && text.charAt(quoteEnd) != '\n') {
            quoteEnd += Character.charCount(text.codePointAt(quoteEnd));
        }
        String found = text.substring(offset, quoteEnd).strip();
        String message = kind.description + (pointer.isEmpty() ? "" : " in " + JsonValues.excerpt(pointer))
                + " at line " + line + ", column " + (offset - lineStart + 1) + (found.isEmpty() ? "" : ": " + found);
        return new Problem(kind.code(), pointer, message);
    }
}
