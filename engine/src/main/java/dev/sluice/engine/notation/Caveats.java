package dev.sluice.engine.notation;

import dev.sluice.engine.contract.Names;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Words that change what the values near them mean, so that a key or a line which holds one is never mere layout. */
public final class Caveats {
    private static final Set<String> NEGATIONS = setOf("""
            no not non never dont cannot without skip ignore avoid except exclude excluded excluding
            nicht kein keine nie ohne pas sans jamais sin nunca não nao sem senza niet geen zonder не нет без""");

    /** Chinese and Japanese set no spaces between words. */
    private static final Pattern NEGATING_SIGN = Pattern.compile("[不非未无無没勿禁]");

    private static final Set<String> STANDING = setOf("""
            old previous prior former outdated obsolete deprecated expired example sample dummy fake fictional
            hypothetical placeholder draft rejected disabled optional unsafe invalid failed denied cancelled canceled
            void deleted removed discarded ignored skipped absent missing wrong incorrect alternative min max""");
    private static final Set<String> HEDGES = setOf("""
            but however although though unless until once instead actually only must estimate guess guessed assumed
            approx approximately roughly maybe perhaps probably unverified uncertain omitted truncated remaining partial
            incomplete etc""");
    private static final Pattern CONTRACTED_NOT = Pattern.compile("n['’]t\\b");

    private Caveats() {}

    public static boolean isNegation(String word) {
        return NEGATIONS.contains(word) || NEGATING_SIGN.matcher(word).find();
    }

    /** Whether the word gives a unit, a bound, or a standing such as "cancelled". */
    public static boolean qualifies(String word) {
        return has(STANDING, word) || Unit.of(word) != null;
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
            boolean isUnit = i > 0 && words.get(i - 1).equals("in") && Unit.of(word) != null;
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
