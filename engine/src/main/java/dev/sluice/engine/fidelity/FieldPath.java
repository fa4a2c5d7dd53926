package dev.sluice.engine.fidelity;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.engine.contract.Names;
import dev.sluice.engine.notation.Caveats;
import dev.sluice.engine.notation.LooseText;
import dev.sluice.engine.notation.Unit;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The keys that lead to a value from the top of its item, and what they say about its meaning. */
final class FieldPath {
    static final FieldPath ROOT = new FieldPath(List.of());

    private static final Pattern ORDINAL = Pattern.compile("\\p{L}{0,12}+[ _#-]{0,2}+(\\d{1,6}+)");

    private static final Pattern ASIDE = Pattern.compile(" \\(([^()]*+)\\)");

    /** What stands under one of these keys is not the answer. */
    private static final Set<String> NO_ANSWER = Set.of("error", "exception", "template", "schema");

    private static final Set<String> ANY_TEXT = Set.of("name", "title", "text", "value", "item", "description");

    private final List<String> keys;
    private @Nullable Set<String> words;

    private FieldPath(List<String> keys) {
        this.keys = keys;
    }

    FieldPath then(String key) {
        if (key.isEmpty()) {
            return this;
        }
        List<String> longer = new ArrayList<>(keys);
        longer.add(key);
        return new FieldPath(longer);
    }

    List<String> keys() {
        return keys;
    }

    String last() {
        return keys.isEmpty() ? "" : keys.get(keys.size() - 1);
    }

    boolean endsLike(FieldPath other) {
        return !keys.isEmpty() && Names.fold(last()).equals(Names.fold(other.last()));
    }

    boolean startsWith(FieldPath other) {
        for (int i = 0; i < other.keys.size(); i++) {
            if (i >= keys.size() || !Names.fold(keys.get(i)).equals(Names.fold(other.keys.get(i)))) {
                return false;
            }
        }
        return true;
    }

    /** Higher the more the two names have in common. */
    int likeness(FieldPath other) {
        boolean same = Names.fold(String.join("", keys)).equals(Names.fold(String.join("", other.keys)));
        long shared = words().stream().filter(other.words()::contains).count();
        return (same ? 100 : 0) + (endsLike(other) ? 3 : 0) + 2 * (int) shared;
    }

    /** Whether a value would mean something else under the other name, as {@code cents} do under {@code amount}. */
    boolean contradicts(FieldPath other) {
        return isNegated() != other.isNegated()
                || (keys.size() > 1
                        && NO_ANSWER.contains(Names.fold(keys.get(0)))
                        && !other.spellsOut(Names.fold(keys.get(0))))
                || words().stream().anyMatch(word -> Caveats.qualifies(word) && !other.spellsOut(word))
                || asides().anyMatch(word -> !other.spellsOut(word))
                || hasOtherWordForUnitOf(other)
                || Contrasts.divide(Contrasts.of(words()), Contrasts.of(other.words()))
                || words().stream().anyMatch(other::hasOppositeOf)
                || other.words().stream().anyMatch(this::hasOppositeOf);
    }

    /** Whether a key only counts, as "Issue 2" does for the second item. */
    static boolean isOrdinal(String key, int index, boolean fromZero) {
        var ordinal = ORDINAL.matcher(key);
        return ordinal.matches() && Integer.parseInt(ordinal.group(1)) == index + (fromZero ? 0 : 1);
    }

    /** Whether a label is part of this field's text, as in "Staging: deploy it", and no mere name for it. */
    boolean isWordedBy(String label, JsonNode text) {
        return text instanceof LooseText
                && !label.isEmpty()
                && Character.isUpperCase(label.charAt(0))
                && Names.words(label).stream()
                        .map(FieldPath::singular)
                        .noneMatch(word -> ANY_TEXT.contains(word) || spellsOut(word));
    }

    /** The "s" of a unit such as "ms" is no plural. */
    static String singular(String word) {
        String stem = word.endsWith("s") ? word.substring(0, word.length() - 1) : word;
        return Objects.equals(Unit.of(stem), Unit.of(word)) ? stem : word;
    }

    /** "No" at the end of a name is short for "number". */
    private boolean isNegated() {
        return words().stream()
                .anyMatch(word -> Caveats.isNegation(word)
                        && !(word.equals("no") && Names.fold(last()).endsWith("no")));
    }

    /** Whether the name has the word, a longer form of it, or one of the same meaning. */
    boolean spellsOut(String word) {
        Unit unit = Unit.of(word);
        return words().contains(word)
                || (unit != null && units().contains(unit))
                || Contrasts.of(words()).stream().anyMatch(Contrasts.of(Set.of(word))::contains)
                || (word.length() > 2 && words().stream().anyMatch(own -> own.startsWith(word)));
    }

    List<Unit> units() {
        return Unit.among(words());
    }

    /** What a name says in brackets, as "Dose (IU)" does, is how to read its value. */
    private Stream<String> asides() {
        return keys.stream()
                .flatMap(key -> ASIDE.matcher(key).results())
                .flatMap(aside -> Names.words(aside.group(1)).stream())
                .map(FieldPath::singular);
    }

    /** Where {@code weight_kg} has its unit, {@code weight_stone} has one too, known or not. */
    private boolean hasOtherWordForUnitOf(FieldPath other) {
        List<String> own = Names.words(last());
        List<String> others = Names.words(other.last());
        int end = own.size() - 1;
        return end > 0
                && others.size() == own.size()
                && own.subList(0, end).equals(others.subList(0, end))
                && Unit.of(others.get(end)) != null
                && !own.get(end).equals("value")
                && !other.spellsOut(singular(own.get(end)));
    }

    private boolean hasOppositeOf(String word) {
        return word.length() > 3
                && List.of("un", "in", "im", "il", "ir", "ab", "de", "dis", "non", "anti").stream()
                        .anyMatch(prefix -> words().contains(prefix + word));
    }

    /** In the singular. */
    private Set<String> words() {
        if (words == null) {
            Set<String> all = new HashSet<>();
            keys.forEach(key -> Names.words(key).forEach(word -> all.add(singular(word))));
            words = all;
        }
        return words;
    }
}
