package dev.sluice.app.review;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.engine.contract.Names;
import dev.sluice.engine.json.JsonValues;
import dev.sluice.engine.read.Fault;
import dev.sluice.engine.verdict.Problem;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the place of each error in the text that it is about. */
final class Marks {
    private static final Pattern LINE_AND_COLUMN = Pattern.compile(" at line (\\d{1,9}), column (\\d{1,9})(?:$|: )");

    /** A stored error has no offset. Only these state their place, and any other message may quote a model's words. */
    private static final Set<String> PLACED = Stream.concat(
                    Stream.of(Fault.Kind.values()).map(Fault.Kind::code), Stream.of(Draft.NOT_JSON))
            .collect(Collectors.toSet());

    private static final Pattern WORD = Pattern.compile("[^\\s,}\\]]{1,40}");

    /** In UTF-16 units; the end is exclusive. */
    record Span(int start, int end) {}

    private final String text;
    private final @Nullable Spot root;

    /** The document is what was read from the text, and tells it from drafts and wrappers. */
    Marks(String text, JsonNode document) {
        this.text = text;
        this.root = followsPointersIn(text) ? likeliest(Spot.containersIn(text), document) : null;
    }

    /** Following them takes memory for each value, and nobody reads a longer text for its marks. */
    static boolean followsPointersIn(String text) {
        return text.length() <= 250_000;
    }

    Optional<Span> of(Problem error) {
        // The pointer is quoted before the place, and its keys are the model's words too.
        String afterPointer = error.message()
                .replaceFirst(Pattern.quote(" in " + JsonValues.excerpt(error.pointer())) + "(?= at line )", "");
        Matcher place = LINE_AND_COLUMN.matcher(afterPointer);
        if (PLACED.contains(error.code()) && place.find()) {
            return at(Integer.parseInt(place.group(1)), Integer.parseInt(place.group(2)));
        }
        return root == null || !error.pointer().startsWith("/")
                ? Optional.empty()
                : at(root, JsonPointer.compile(error.pointer()));
    }

    private Optional<Span> at(int line, int column) {
        int lineStart = 0;
        for (int passed = 1; passed < line; passed++) {
            lineStart = text.indexOf('\n', lineStart) + 1;
            if (lineStart == 0) {
                return Optional.empty();
            }
        }
        int start = lineStart + column - 1;
        if (start < 0 || start > text.length() || text.isEmpty()) {
            return Optional.empty();
        }
        if (start == text.length()) {
            return Optional.of(new Span(text.offsetByCodePoints(start, -1), start));
        }
        Matcher word = WORD.matcher(text).region(start, text.length());
        return Optional.of(new Span(start, word.lookingAt() ? word.end() : start + 1));
    }

    private static Optional<Span> at(Spot spot, JsonPointer pointer) {
        if (pointer.matches()) {
            return Optional.of(new Span(spot.start, spot.end));
        }
        Spot member = spot.member(pointer.getMatchingProperty(), pointer.getMatchingIndex());
        if (member != null) {
            return at(member, pointer.tail());
        }
        if (spot.opening != '[' && pointer.getMatchingIndex() == 0) {
            // One value stood for a list.
            return at(spot, pointer.tail());
        }
        return spot.opening == '{' && pointer.tail().matches()
                ? Optional.of(new Span(spot.valueStart, spot.valueStart + 1))
                : Optional.empty();
    }

    /** Of equals the last wins, since drafts come before the answer, unless it lies inside the other. */
    private static @Nullable Spot likeliest(List<Spot> containers, JsonNode document) {
        Set<String> keys = (document.isArray() ? document.path(0) : document)
                .propertyStream()
                .map(member -> Names.fold(member.getKey()))
                .collect(Collectors.toSet());
        Spot best = null;
        long bestLikeness = 0;
        for (Spot spot : containers) {
            long likeness = likeness(spot, document, keys);
            if (likeness > bestLikeness || (likeness == bestLikeness && best != null && spot.start >= best.end)) {
                best = spot;
                bestLikeness = likeness;
            }
        }
        return best;
    }

    private static long likeness(Spot spot, JsonNode document, Set<String> keys) {
        if (spot.opening == '{') {
            return 1 + 2 * sharedKeys(spot, keys);
        }
        if (!document.isArray() || spot.members.isEmpty()) {
            return 0;
        }
        return (spot.members.size() == document.size() ? 2 : 1) + 2 * sharedKeys(spot.members.get(0), keys);
    }

    private static long sharedKeys(Spot spot, Set<String> keys) {
        return spot.members.stream()
                .filter(member -> member.key != null && keys.contains(Names.fold(member.key)))
                .count();
    }
}
