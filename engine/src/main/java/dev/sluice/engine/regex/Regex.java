package dev.sluice.engine.regex;

import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/**
 * An ECMA-262 pattern, matched by code point. The JDK's engine is the quicker on ordinary text, so it goes first, with
 * an allowance linear in the text. If that runs out, re2j answers in linear time; only what re2j cannot express
 * backtracks further, at the cost of the caller's budget.
 */
public final class Regex {
    private static final int READS_PER_CHAR = 32;

    /** The JDK recurses once for each repeat of a group. */
    private static final int LONGEST_TEXT_FOR_RECURSION = 200;

    private final String source;
    private final Translation translation;
    private final Pattern backtracking;
    private volatile com.google.re2j.@Nullable Pattern linear;

    /** Compiles a pattern.
     *
     * @throws IllegalArgumentException saying what is wrong with the pattern */
    public Regex(String source) {
        this.source = source;
        translation = Translator.forJdk(source);
        try {
            backtracking = Pattern.compile(translation.pattern());
        } catch (PatternSyntaxException e) {
            throw new IllegalArgumentException(e.getDescription(), e);
        }
    }

    /** Whether the text is a pattern in ECMA-262's own syntax, with nothing borrowed from Python or Rust. */
    public static boolean isEcma(String text) {
        try {
            return !Translator.forJdk(text).borrowed();
        } catch (IllegalArgumentException e) {
            return false;
        }
    }

    /** Whether the pattern matches anywhere in the text.
     *
     * @throws TooComplexException if the budget runs out */
    public boolean isFoundIn(String text, Budget budget) {
        long allowance = (text.length() + 1L) * READS_PER_CHAR;
        boolean shallow = !translation.repeatsGroup() || text.length() <= LONGEST_TEXT_FOR_RECURSION;
        if (translation.linear()) {
            try {
                return shallow ? backtrack(text, new Budget(allowance)) : scan(text);
            } catch (TooComplexException | StackOverflowError e) {
                return scan(text);
            }
        }
        budget.grant(allowance);
        try {
            return shallow ? backtrack(text, budget) : DeepStack.call(() -> backtrack(text, budget));
        } catch (StackOverflowError e) {
            return DeepStack.call(() -> backtrack(text, budget));
        }
    }

    private boolean backtrack(String text, Budget budget) {
        return backtracking.matcher(new MeteredText(text, budget)).find();
    }

    private boolean scan(String text) {
        com.google.re2j.Pattern pattern = linear;
        if (pattern == null) {
            pattern = com.google.re2j.Pattern.compile(Translator.forRe2(source).pattern());
            linear = pattern;
        }
        return pattern.matcher(text).find();
    }
}
