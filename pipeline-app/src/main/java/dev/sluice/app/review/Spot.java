package dev.sluice.app.review;

import dev.sluice.engine.contract.Names;
import dev.sluice.engine.read.Reader;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a value stands in a text that may be broken JSON amid prose. It only guides a reviewer's eye, so unlike the
 * engine's reader it guesses freely and never fails.
 */
final class Spot {
    private static final String DELIMITERS = ",:{}[]\n";
    private static final String OPENING_QUOTES = "\"'“‘";
    private static final String CLOSING_QUOTES = "\"'”’";

    /** Null in a list. */
    final @Nullable String key;

    /** Of the key, where there is one. */
    final int start;

    final int valueStart;
    final char opening;
    final List<Spot> members = new ArrayList<>(0);
    int end;

    private Spot(@Nullable String key, int start, int valueStart, char opening, int end) {
        this.key = key;
        this.start = start;
        this.valueStart = valueStart;
        this.opening = opening;
        this.end = end;
    }

    /** Every object and list of the text, in the order in which they open. */
    static List<Spot> containersIn(String text) {
        List<Spot> containers = new ArrayList<>();
        Deque<Spot> open = new ArrayDeque<>();
        String key = null;
        int keyStart = 0;
        int at = 0;
        while (at < text.length() && open.size() <= Reader.MAX_DEPTH) {
            char c = text.charAt(at);
            boolean opens = c == '{' || c == '[';
            int end = at + 1;
            if (!open.isEmpty() && (c == '}' || c == ']')) {
                open.pop().end = end;
                key = null;
            } else if (!open.isEmpty() && text.startsWith("//", at)) {
                int lineEnd = text.indexOf('\n', at);
                end = lineEnd < 0 ? text.length() : lineEnd;
            } else if (opens || (!open.isEmpty() && c > ' ' && DELIMITERS.indexOf(c) < 0)) {
                end = opens ? end : endOfScalar(text, at);
                if (!opens && key == null && open.element().opening == '{') {
                    boolean quoted = OPENING_QUOTES.indexOf(c) >= 0 && end > at + 1;
                    key = after(text, end) != ':'
                            ? null
                            : quoted ? text.substring(at + 1, end - 1) : text.substring(at, end);
                    keyStart = at;
                } else {
                    Spot spot = new Spot(key, key == null ? at : keyStart, at, c, opens ? text.length() : end);
                    key = null;
                    if (!open.isEmpty()) {
                        open.element().members.add(spot);
                    }
                    if (opens) {
                        open.push(spot);
                        containers.add(spot);
                    }
                }
            }
            at = end;
        }
        return containers;
    }

    /** A repair may have respelt the key. */
    @Nullable
    Spot member(String name, int index) {
        if (opening == '[') {
            return index >= 0 && index < members.size() ? members.get(index) : null;
        }
        String folded = Names.fold(name);
        return members.stream()
                .filter(member -> name.equals(member.key))
                .findFirst()
                .or(() -> members.stream()
                        .filter(member ->
                                member.key != null && Names.fold(member.key).equals(folded))
                        .findFirst())
                .orElse(null);
    }

    /** A quote ends its string only where structure follows. */
    private static int endOfScalar(String text, int start) {
        int quote = OPENING_QUOTES.indexOf(text.charAt(start));
        int at = start + 1;
        if (quote < 0) {
            while (at < text.length() && DELIMITERS.indexOf(text.charAt(at)) < 0) {
                at++;
            }
            return start + Math.max(1, text.substring(start, at).stripTrailing().length());
        }
        for (; at < text.length(); at++) {
            if (text.charAt(at) == '\\') {
                at++;
            } else if (text.charAt(at) == CLOSING_QUOTES.charAt(quote)
                    && ",:}]/\n\r".indexOf(after(text, at + 1)) >= 0) {
                return at + 1;
            }
        }
        return text.length();
    }

    private static char after(String text, int from) {
        int at = from;
        while (at < text.length() && (text.charAt(at) == ' ' || text.charAt(at) == '\t')) {
            at++;
        }
        return at < text.length() ? text.charAt(at) : '\n';
    }
}
