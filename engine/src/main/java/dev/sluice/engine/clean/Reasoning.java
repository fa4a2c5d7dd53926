package dev.sluice.engine.clean;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The marks with which models open and close their reasoning. Case does not matter. */
public final class Reasoning {
    /** The characters that {@link #mayStartMark}. */
    public static final String STARTS_OF_MARKS = "<[◁";

    private record Marks(String opening, String closing) {}

    private static final List<Marks> BLOCKS = Stream.concat(
                    Stream.of(
                                    "think",
                                    "thinking",
                                    "thought",
                                    "thoughts",
                                    "reasoning",
                                    "reflection",
                                    "scratchpad",
                                    "analysis",
                                    "scratch_pad",
                                    "reason",
                                    "thought_process",
                                    "thinking_process",
                                    "inner_monologue",
                                    "思考",
                                    "mm:think",
                                    "seed:think")
                            // A space after the name starts the tag's attributes.
                            .flatMap(tag ->
                                    Stream.of(">", " ").map(end -> new Marks("<" + tag + end, "</" + tag + ">"))),
                    Stream.of(
                            new Marks("[THINK]", "[/THINK]"),
                            new Marks("◁think▷", "◁/think▷"),
                            new Marks("<|think|>", "<|/think|>"),
                            new Marks("<|thinking|>", "<|/thinking|>"),
                            new Marks("<|channel>thought", "<channel|>"),
                            new Marks("<unused94>", "<unused95>"),
                            new Marks("<|begin_of_thought|>", "<|end_of_thought|>"),
                            new Marks("<|START_THINKING|>", "<|END_THINKING|>"),
                            new Marks("<|channel|>analysis", "<|channel|>final")))
            .toList();

    /** In the order of {@link #STARTS_OF_MARKS}. Both marks of a block start alike. */
    private static final List<List<Marks>> BY_START = STARTS_OF_MARKS
            .chars()
            .mapToObj(c -> BLOCKS.stream()
                    .filter(marks -> marks.opening().charAt(0) == c)
                    .toList())
            .toList();

    /** These close with ordinary text, so they count only where they start the output. */
    private static final List<Marks> LEADING_ONLY =
            List.of(new Marks("```think", "\n```"), new Marks("<details type=\"reasoning\"", "</details>"));

    /** What Ollama's command line prints. Unless it is closed, the first mark is mere prose. */
    private static final Marks PRINTED = new Marks("Thinking...", "...done thinking.");

    /** What is left of the channel marks when a server strips their special tokens. */
    private static final Marks BARE_CHANNELS = new Marks("analysis", "assistantfinal");

    /** Tells a tag with attributes from a placeholder such as {@code <reasoning here>}. */
    private static final Pattern ATTRIBUTE = Pattern.compile("[\\w-]++=|>");

    private Reasoning() {}

    /** Whether a mark can begin with this character. */
    public static boolean mayStartMark(char c) {
        return c == '<' || c == '[' || c == '◁';
    }

    public static boolean opensAt(String text, int at) {
        return blockOpeningAt(text, at) != null;
    }

    /** The offset past the closing mark that stands here, or -1. */
    public static int pastClosingAt(String text, int at) {
        for (Marks marks : blocksStartingWith(text.charAt(at))) {
            if (standsAt(text, at, marks.closing())) {
                return at + marks.closing().length();
            }
        }
        return -1;
    }

    /**
     * The offset past a block that starts the text at this offset: the offset itself if there is none, and -1 if it is
     * never closed.
     */
    static int pastLeadingBlock(String text, int at) {
        if (text.charAt(at) == '{') {
            return at;
        }
        for (Marks marks : LEADING_ONLY) {
            if (text.startsWith(marks.opening(), at)) {
                return pastClosing(text, at, marks);
            }
        }
        if (mayStartMark(text.charAt(at))) {
            Marks marks = blockOpeningAt(text, at);
            return marks == null ? at : pastClosing(text, at, marks);
        } else if (text.startsWith(PRINTED.opening(), at)) {
            return Math.max(at, pastClosing(text, at, PRINTED));
        } else if (text.startsWith(BARE_CHANNELS.opening(), at)) {
            int next = at + BARE_CHANNELS.opening().length();
            int closing = text.indexOf(BARE_CHANNELS.closing(), next);
            if (closing >= 0) {
                return closing + BARE_CHANNELS.closing().length();
            }
            return next < text.length() && Character.isLetter(text.charAt(next)) ? -1 : at;
        }
        return at;
    }

    private static @Nullable Marks blockOpeningAt(String text, int at) {
        for (Marks marks : blocksStartingWith(text.charAt(at))) {
            if (standsAt(text, at, marks.opening())) {
                return marks;
            }
        }
        return null;
    }

    private static List<Marks> blocksStartingWith(char c) {
        int start = STARTS_OF_MARKS.indexOf(c);
        return start < 0 ? List.of() : BY_START.get(start);
    }

    private static int pastClosing(String text, int from, Marks marks) {
        char first = marks.closing().charAt(0);
        for (int at = text.indexOf(first, from); at >= 0; at = text.indexOf(first, at + 1)) {
            if (standsAt(text, at, marks.closing())) {
                return at + marks.closing().length();
            }
        }
        return -1;
    }

    private static boolean standsAt(String text, int at, String mark) {
        int past = at + mark.length();
        return text.charAt(at) == mark.charAt(0)
                && text.regionMatches(true, at, mark, 0, mark.length())
                && (!mark.endsWith(" ")
                        || ATTRIBUTE.matcher(text).region(past, text.length()).lookingAt());
    }
}
