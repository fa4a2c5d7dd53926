package dev.sluice.engine.notation;

import dev.sluice.engine.contract.Names;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Words that change what the values near them mean, so that a key or a line which holds one is never mere layout. */
public final class Caveats {
    private static final Set<String> NEGATIONS = setOf("no not non never dont cannot without skip ignore");
    private static final Set<String> STANDING = setOf("""
            old previous former outdated obsolete example sample dummy fake fictional hypothetical placeholder draft
            rejected excluded disabled optional unsafe invalid failed denied cancelled canceled void deleted removed""");
    private static final Set<String> UNITS = setOf("""
            cent percent pct m ms millisecond millis second sec minute hour day week month year kb mb gb g gram kg lb
            pound oz ounce km cm mm mile feet inch inches celsius fahrenheit thousand million billion usd eur gbp cny jpy
            min max""");
    private static final Set<String> HEDGES = setOf("""
            but however although though unless except actually only must estimate guess guessed assumed
            unverified uncertain wrong incorrect omitted truncated remaining partial incomplete etc""");
    private static final Pattern CONTRACTED_NOT = Pattern.compile("n['’]t\\b");

    private Caveats() {}

    public static boolean isNegation(String word) {
        return NEGATIONS.contains(word);
    }

    /** Whether the word gives a unit, a bound, or a standing such as "cancelled". */
    public static boolean qualifies(String word) {
        return has(STANDING, word) || has(UNITS, word);
    }

    /** Whether a key or a column's title negates or qualifies its values. */
    public static boolean appearInName(String name) {
        return Names.words(name).stream().anyMatch(word -> isNegation(word) || qualifies(word));
    }

    /** Whether prose denies, doubts or qualifies something. A unit counts only as in "in pounds". */
    public static boolean appearIn(String prose) {
        List<String> words = Names.words(prose);
        for (int i = 0; i < words.size(); i++) {
            String word = words.get(i);
            boolean isUnit = i > 0 && words.get(i - 1).equals("in") && has(UNITS, word);
            if (isUnit || isNegation(word) || has(STANDING, word) || has(HEDGES, word)) {
                return true;
            }
        }
        return CONTRACTED_NOT.matcher(prose).find();
    }

    private static boolean has(Set<String> words, String word) {
        return words.contains(word)
                || words.contains(word + "s")
                || (word.endsWith("s") && words.contains(word.substring(0, word.length() - 1)));
    }

    private static Set<String> setOf(String words) {
        return Set.copyOf(Names.words(words));
    }
}
