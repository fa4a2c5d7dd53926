package dev.sluice.engine.notation;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * An output without its greeting, sign-off and fence. No bracket marks where these notations end, so any other prose,
 * and a courtesy with a {@linkplain Caveats caveat} in it,
 * stays in the body, where a reply has to account for it.
 */
public record Framing(String body, List<String> removed) {
    private static final Pattern OPENING = Pattern.compile("(?i)"
            + "(?:(?:sure|certainly|of course|okay|ok|absolutely|got it|great(?: question)?)\\b(?: thing)?[!,.]? ?)?"
            + "(?:(?:based on|after|from|as requested)\\b[^:.,]*+, )?"
            + "(?:(?:here(?: is| are| you (?:go|are)|['’]s)|below (?:is|are)|the following"
            + "|i(?:['’]ve| have)? (?:found|extracted|identified|reviewed|analy[sz]ed|parsed))\\b[^:.;]*+[:.]? ?"
            + "|the [a-z ]{1,40} (?:is|are)(?::| as follows[:.])){0,2}");
    private static final Pattern CLOSING = Pattern.compile("(?i)(?:(?:and )?(?:please |just )?"
            + "(?:let me know|(?:i )?hope (?:this|that)|feel free|if you(?:['’]d)? (?:need|have|want|like)"
            + "|is there anything|anything else|would you like|do you want|thanks|thank you)\\b[^\\d:;.!?,–—]*+"
            + "(?:(?:, \\w++){0,3}, or \\w++(?: \\w++)?)?[.!?,]? ?){1,4}");
    private static final Pattern FENCE = Pattern.compile("```[\\w-]*+");

    public static Framing of(String text) {
        List<String> lines = text.lines().toList();
        List<String> removed = new ArrayList<>();
        int first = 0;
        int end = lines.size();
        while (first < end && (frames(lines.get(first), OPENING, removed) || leadsToBlock(lines, first, removed))) {
            first++;
        }
        while (first < end && frames(lines.get(end - 1), CLOSING, removed)) {
            end--;
        }
        return new Framing(String.join("\n", lines.subList(first, end)).stripIndent(), removed);
    }

    public boolean leavesFenceOpen() {
        return removed.stream().filter(FENCE.asMatchPredicate()).count() % 2 == 1;
    }

    private static boolean frames(String line, Pattern courtesy, List<String> removed) {
        String text = line.strip();
        if (FENCE.matcher(text).matches()
                || (!text.isEmpty() && courtesy.matcher(text).matches() && !Caveats.appearIn(text))) {
            return removed.add(text);
        }
        return text.isEmpty();
    }

    /** In any language, a line that ends in a colon just before a fence or a tag only announces it. */
    private static boolean leadsToBlock(List<String> lines, int at, List<String> removed) {
        String text = lines.get(at).strip();
        int next = at + 1 < lines.size() && lines.get(at + 1).isBlank() ? at + 2 : at + 1;
        return (text.endsWith(":") || text.endsWith("："))
                && !Caveats.appearIn(text)
                && next < lines.size()
                && (lines.get(next).startsWith("```") || lines.get(next).startsWith("<"))
                && removed.add(text);
    }
}
