package dev.sluice.app.cli;

import java.util.HexFormat;

/** The terminal that a command runs in, which other people's text must not steer. */
public final class Terminal {
    private Terminal() {}

    /** The launcher tells, since Java 17 cannot ask this of each stream. */
    public static boolean showsOutput() {
        return Boolean.getBoolean("sluice.terminal.out");
    }

    public static boolean showsErrors() {
        return Boolean.getBoolean("sluice.terminal.err");
    }

    /** The launcher as its user typed it, for commands that are to be copied. */
    public static String launcher() {
        return System.getProperty("sluice.launcher", "sluice");
    }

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
