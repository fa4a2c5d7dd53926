package dev.sluice.engine.read;

import dev.sluice.engine.verdict.ChangeKind;

/**
 * Decodes the content of a string. Backslashes are judged one by one: an escape is decoded, and any other stays. Once a
 * string shows that its author does not escape backslashes, one that reads both ways is a fault.
 */
final class Backslashes {
    private static final String ESCAPES = "\"\\/bfnrt";
    private static final String DECODED = "\"\\/\b\f\n\r\t";

    private final Cursor cursor;
    private final Notes notes;
    private final int start;
    private final int end;
    private final boolean findsLatex;

    /** Set by a first pass, since the evidence may come after the backslash that it bears on. */
    private boolean unescaped;

    /** A drive letter makes the string a Windows path; a backslash between two names makes it possibly one. */
    private boolean path;

    private boolean joinsNames;

    private int dollars;

    /** The characters whose edit is noted, as bits. A string lists each edit once, however often it is made. */
    private long noted;

    private Backslashes(Cursor cursor, Notes notes, int start, int end, boolean findsLatex) {
        this.cursor = cursor;
        this.notes = notes;
        this.start = start;
        this.end = end;
        this.findsLatex = findsLatex;
    }

    static String decode(Cursor cursor, Notes notes, int start, int end, boolean findsLatex) {
        Backslashes string = new Backslashes(cursor, notes, start, end, findsLatex);
        string.gatherEvidence();
        return string.decode();
    }

    private void gatherEvidence() {
        for (int at = cursor.find('\\', start, end); at < end - 1; at = cursor.find('\\', at + 2, end)) {
            char next = cursor.chars[at + 1];
            boolean stray = ESCAPES.indexOf(next) < 0 && next != '\'' && !isUnicodeEscape(at);
            unescaped |= stray || Latex.isCertain(commandAt(at));
            joinsNames |= stray && Character.isLetterOrDigit(next) && Cursor.isWordPart(cursor.chars[at - 1]);
            path |= followsDrive(at) && next != 'n' && next != '\\' && next != '"';
        }
    }

    private String decode() {
        char[] chars = cursor.chars;
        char[] value = new char[end - start];
        int length = 0;
        for (int at = start; at < end; at++) {
            int special = cursor.pastPlain(at, end, '$');
            System.arraycopy(chars, at, value, length, special - at);
            length += special - at;
            at = special;
            if (at == end) {
                break;
            }
            char c = chars[at];
            if (c == '$') {
                dollars++;
            } else if (c != '\\') {
                checkRaw(at);
            } else if (at + 1 < end) {
                int decoded = escapeAt(at);
                if (decoded >= 0) {
                    c = (char) decoded;
                    at += chars[at + 1] == 'u' ? 5 : 1;
                }
            }
            value[length++] = c;
        }
        return new String(value, 0, length);
    }

    /** The character that the backslash and what follows stand for, or -1 where the backslash stays. */
    private int escapeAt(int at) {
        char next = cursor.chars[at + 1];
        int escape = ESCAPES.indexOf(next);
        if (escape >= 0) {
            return Character.isLetter(next) && staysBeforeLetters(at) ? -1 : DECODED.charAt(escape);
        }
        if (isUnicodeEscape(at)) {
            return Integer.parseInt(cursor.text, at + 2, at + 6, 16);
        }
        char opening = cursor.chars[start - 1];
        if (next == '\'') {
            if (opening != '\'') {
                notes.edit(ChangeKind.APOSTROPHE_UNESCAPED, "\\'", "'");
            }
            return next;
        }
        if (opening == '\'' && next == 'x' && isHex(at + 2, at + 4)) {
            notes.fault(Fault.Kind.AMBIGUOUS_BACKSLASH, at);
        }
        if (isFirst('\\')) {
            notes.edit(ChangeKind.BACKSLASH_KEPT, "\\", "\\\\");
        }
        return -1;
    }

    private boolean staysBeforeLetters(int at) {
        char letter = cursor.chars[at + 1];
        String command = commandAt(at);
        boolean possible = Latex.isPossible(command);
        char after = cursor.charAt(at + 1 + command.length());
        boolean takesArgument = after == '{' && command.length() > 1;
        if (Latex.isCertain(command) || (possible && (takesArgument || (unescaped && letter != 'n')))) {
            notes.edit(ChangeKind.LATEX_KEPT, "\\" + command, "\\\\" + command);
            return true;
        }
        boolean beforeLetter = at + 2 < end && Character.isLetter(cursor.chars[at + 2]);
        boolean unsure;
        if (possible) {
            unsure = unescaped
                    || isInFormula(at)
                    || cursor.chars[at - 1] == ' '
                    || "(^_\\".indexOf(after) >= 0
                    || isOperand(at + 1 + command.length());
        } else if (letter == 'n') {
            unsure = unescaped && beforeLetter && (path || (joinsNames && isLowerCase(at + 2)));
        } else {
            boolean neverText = letter == 'b' || letter == 'f';
            unsure = (unescaped && (beforeLetter || path || neverText))
                    || (neverText && command.length() > 1 && (takesArgument || isInFormula(at)));
        }
        if (unsure) {
            notes.fault(Fault.Kind.AMBIGUOUS_BACKSLASH, at);
        }
        return unsure;
    }

    /** The letters after a backslash that could start an escape; empty where LaTeX is not looked for. */
    private String commandAt(int at) {
        char first = cursor.chars[at + 1];
        if (!findsLatex || first < 'b' || ESCAPES.indexOf(first) < 0 || !isLowerCase(at + 2)) {
            return first == 'r' && findsLatex && cursor.startsWith("rVert", at + 1) ? "rVert" : "";
        }
        int past = at + 2;
        while (past < end && cursor.chars[past] <= 'z' && Character.isLetter(cursor.chars[past])) {
            past++;
        }
        String command = cursor.text.substring(at + 1, past);
        return command.equals("neq") && isAssignedTo(past) ? "" : command;
    }

    /** Code often has a line such as {@code eq1 = ...}, and no formula has an equals sign there. */
    private boolean isAssignedTo(int pastLetters) {
        int past = cursor.pastWord(pastLetters);
        return cursor.find('$', pastLetters, past) == past
                && (cursor.startsWith(" = ", past) || cursor.charAt(past) == '=');
    }

    /** Whether a digit, or a space and a lone letter or digit, stands here: {@code x\to 0} is no tab. */
    private boolean isOperand(int at) {
        return Cursor.isDigit(cursor.charAt(at))
                || (cursor.charAt(at) == ' '
                        && Character.isLetterOrDigit(cursor.charAt(at + 1))
                        && !Character.isLetter(cursor.charAt(at + 2)));
    }

    private boolean isInFormula(int at) {
        return dollars % 2 == 1 && cursor.find('$', at, Math.min(end, at + 200)) < Math.min(end, at + 200);
    }

    private boolean followsDrive(int at) {
        return at - 2 >= start
                && cursor.chars[at - 1] == ':'
                && Character.isLetter(cursor.chars[at - 2])
                && (at - 2 == start || !Character.isLetterOrDigit(cursor.chars[at - 3]));
    }

    private void checkRaw(int at) {
        char c = cursor.chars[at];
        if (Cursor.isSpace(c)) {
            if (isFirst(c)) {
                String escape = "\\" + ESCAPES.charAt(DECODED.indexOf(c));
                notes.edit(ChangeKind.CONTROL_CHARACTER_ESCAPED, String.valueOf(c), escape);
            }
        } else if (!Character.isSurrogatePair(c, cursor.charAt(at + 1))
                && !Character.isSurrogatePair(cursor.chars[at - 1], c)) {
            notes.fault(Fault.Kind.BROKEN_CHARACTER, at);
        }
    }

    private boolean isFirst(char edited) {
        long before = noted;
        noted |= 1L << DECODED.indexOf(edited);
        return noted != before;
    }

    private boolean isLowerCase(int at) {
        return at < end && cursor.chars[at] >= 'a' && cursor.chars[at] <= 'z';
    }

    private boolean isUnicodeEscape(int at) {
        return cursor.chars[at + 1] == 'u' && isHex(at + 2, at + 6);
    }

    private boolean isHex(int from, int to) {
        for (int at = from; at < to; at++) {
            if (at >= end || cursor.chars[at] > 'f' || Character.digit(cursor.chars[at], 16) < 0) {
                return false;
            }
        }
        return true;
    }
}
