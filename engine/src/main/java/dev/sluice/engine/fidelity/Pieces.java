package dev.sluice.engine.fidelity;

import dev.sluice.engine.contract.Names;
import dev.sluice.engine.notation.Caveats;
import dev.sluice.engine.notation.LooseText;
import dev.sluice.engine.verdict.ChangeKind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One text that the reply splits over several fields, as "12.50 EUR" is, with nothing left over but punctuation. */
final class Pieces {
    /** A hyphen counts only between spaces, since it may be a sign, and a comma only before one. */
    private static final Pattern PUNCTUATION = Pattern.compile("(?:, | - |[\\s;:|()\\[\\]–—`*])*+");

    private static final Pattern PREPOSITION = Pattern.compile("(?i)(?:in|at|on) ");
    private static final Pattern NUMBER = Pattern.compile("-?\\d++(?:\\.\\d++)?");

    /** Before a number that starts a text or follows its currency, a dash or an accountant's bracket may be a minus. */
    private static final Pattern SIGN = Pattern.compile("[\\s*`]*+(?:[A-Z]{3} )?[(–—-]\\s*+");

    private static final Pattern AFTER_NUMBER = Pattern.compile("(?s).*\\d\\s++");
    private static final Pattern SCALE =
            Pattern.compile("[kKM万亿]|bn|(?i:(?:hundred|thousand|million|billion|dozen)s?)");
    private static final Pattern CURRENCY = Pattern.compile("[A-Z]{3}|[A-Z]{0,2}\\p{Sc}");

    private static final int MOST_PIECES = 12;

    private Pieces() {}

    static boolean mayHold(Source source, Target target) {
        return source.value().isTextual()
                && !target.value().isNull()
                && lower(source.value().textValue())
                        .contains(lower(target.value().asText()))
                && !target.isFreeText();
    }

    /** The targets that make up the source, which is then used; empty where none do. */
    static List<Target> of(Source source, List<Target> open, Comparison comparison, Findings findings) {
        String text = source.value().textValue();
        List<Target> left = new ArrayList<>(open);
        left.removeIf(target -> target.value().isContainerNode()
                || target.value().isNull()
                || target.value().asText().isEmpty()
                || !target.declared()
                || source.path().contradicts(target.path())
                || (target.value().isNumber() && source.isInOtherUnitThan(target.path())));
        left.sort(Comparator.comparingInt(target -> -target.value().asText().length()));
        List<Target> pieces = new ArrayList<>();
        int at = pastPunctuation(text, 0);
        boolean parted = true;
        while (at < text.length() && pieces.size() < MOST_PIECES) {
            comparison.spend(left.size());
            int from = at;
            Target next = left.stream()
                    .filter(target -> end(text, from, target) > from)
                    .findFirst()
                    .orElse(null);
            if (next == null) {
                return List.of();
            }
            int end = end(text, from, next);
            at = pastPunctuation(text, end);
            // Free text may end only at punctuation, or "not high" could be cut in two.
            boolean partedAfter =
                    at == text.length() || !text.substring(end, at).isBlank();
            if ((at == end && at < text.length())
                    || (next.isFreeText()
                            && !(parted && partedAfter)
                            && !isLabel(next.value().asText(), text.substring(0, from), text.substring(end)))) {
                return List.of();
            }
            parted = partedAfter;
            left.remove(next);
            pieces.add(next);
        }
        if (at < text.length() || pieces.size() < 2 || !mayPart(source, pieces)) {
            return List.of();
        }
        source.use();
        List<Target> texts = pieces.stream().filter(Target::isFreeText).toList();
        for (int i = 0; i < texts.size(); i++) {
            findings.routes().add(new Routes.Route(source, (i + 1) + "/" + texts.size(), texts.get(i)));
        }
        pieces.forEach(piece -> findings.note(ChangeKind.VALUE_SPLIT, piece, source.value(), piece.value()));
        return pieces;
    }

    /** Whether a word is a unit after a number, or a currency before one, which a space is enough to set apart. */
    private static boolean isLabel(String word, String before, String after) {
        return AFTER_NUMBER.matcher(before).matches()
                ? !word.contains(" ")
                        && !Caveats.appearIn(word)
                        && !SCALE.matcher(word).matches()
                : CURRENCY.matcher(word).matches()
                        && NUMBER.matcher(after.strip()).lookingAt();
    }

    /** Only a line under no name may give two free texts. A declared field keeps a piece of its own value. */
    private static boolean mayPart(Source source, List<Target> pieces) {
        boolean unnamed = source.value() instanceof LooseText
                && (source.path().keys().isEmpty() || source.key().equals(Source.KEY_OF_ITEM));
        return (unnamed || pieces.stream().filter(Target::isFreeText).count() <= 1)
                && (!source.isDeclared()
                        || pieces.stream().anyMatch(piece -> piece.path().startsWith(source.path())));
    }

    /** Past the target's value, with its name ("at line 82", "high severity"), if they stand at the offset. */
    private static int end(String text, int from, Target target) {
        String name = String.join(" ", Names.words(target.path().last()));
        Matcher preposition = PREPOSITION.matcher(text).region(from, text.length());
        int led = preposition.lookingAt() ? preposition.end() : from;
        int labelled = text.regionMatches(true, led, name, 0, name.length())
                ? pastPunctuation(text, led + name.length())
                : led;
        for (int start : new int[] {from, led, labelled}) {
            int end = pastValue(text, start, target);
            if (end > start) {
                boolean named = !target.isFreeText()
                        && !target.value().isNumber()
                        && text.regionMatches(true, end, " " + name, 0, name.length() + 1);
                return named ? end + name.length() + 1 : end;
            }
        }
        return from;
    }

    private static int pastValue(String text, int start, Target target) {
        if (!target.value().isNumber()) {
            String value = target.value().asText();
            return text.regionMatches(!target.isFreeText(), start, value, 0, value.length())
                    ? start + value.length()
                    : start;
        }
        Matcher number = NUMBER.matcher(text).region(start, text.length());
        boolean maybeNegative = SIGN.matcher(text).region(0, start).matches() || text.startsWith("–", start - 1);
        return number.lookingAt() && !maybeNegative && SameValue.reads(number.group(), target.value())
                ? number.end()
                : start;
    }

    private static int pastPunctuation(String text, int from) {
        var punctuation = PUNCTUATION.matcher(text).region(from, text.length());
        return punctuation.lookingAt() ? punctuation.end() : from;
    }

    private static String lower(String text) {
        return text.toLowerCase(Locale.ROOT);
    }
}
