package dev.sluice.app.cli;

import java.util.HexFormat;

/** Keeps other people's text from steering the terminal that shows it. */
public final class Terminal {
    private Terminal() {}

    /** The text on one line, with control characters, direction marks and lone surrogates spelled as escapes. */
    public static String printable(String text) {
        StringBuilder shown = new StringBuilder(text.length());
        text.codePoints().forEach(point -> {
            if (point == '\n') {
                shown.append("\\n");
            } else if (steers(point)) {
                shown.append("\\u").append(HexFormat.of().toHexDigits((char) point));
            } else {
                shown.appendCodePoint(point);
            }
        });
        return shown.toString();
    }

    private static boolean steers(int point) {
        return Character.isISOControl(point)
                || Character.getType(point) == Character.SURROGATE
                || (point >= 0x2028 && point <= 0x202E)
                || (point >= 0x2066 && point <= 0x2069);
    }
}
