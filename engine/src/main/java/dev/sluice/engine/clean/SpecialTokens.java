package dev.sluice.engine.clean;

import java.util.regex.Pattern;

/** Control tokens that a server failed to strip from the ends of an output, and the byte-order mark. */
final class SpecialTokens {
    private static final int LONGEST = 40;
    private static final char BYTE_ORDER_MARK = '\uFEFF';
    private static final Pattern TOKEN =
            Pattern.compile("<[|｜][^<>\"]+[|｜]>|</?s>|<(?:eos|bos|pad|end_of_turn|start_of_turn)>");

    private SpecialTokens() {}

    /** The offset past the token that starts here, or the same offset. */
    static int skipForward(String text, int start, int end) {
        if (text.charAt(start) == BYTE_ORDER_MARK) {
            return start + 1;
        }
        if (text.charAt(start) != '<') {
            return start;
        }
        var token = TOKEN.matcher(text).region(start, Math.min(end, start + LONGEST));
        return token.lookingAt() ? token.end() : start;
    }

    /** The offset of the token that ends here, or the same offset. */
    static int skipBackward(String text, int start, int end) {
        if (text.charAt(end - 1) != '>') {
            return end;
        }
        for (int at = end - 2; at >= Math.max(start, end - LONGEST); at--) {
            if (text.charAt(at) == '<') {
                return skipForward(text, at, end) == end ? at : end;
            }
        }
        return end;
    }
}
