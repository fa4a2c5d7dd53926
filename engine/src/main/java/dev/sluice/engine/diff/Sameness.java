package dev.sluice.engine.diff;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.engine.contract.SchemaNode;
import dev.sluice.engine.json.JsonValues;
import dev.sluice.engine.schema.Applicators;
import dev.sluice.engine.variant.Subschemas;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Whether two subschemas are written alike, notes and the names of definitions aside. */
final class Sameness {
    private final Set<List<SchemaNode>> seen = new HashSet<>();
    private final Deque<List<SchemaNode>> pending = new ArrayDeque<>();

    private Sameness() {}

    static boolean same(SchemaNode one, SchemaNode other) {
        Sameness sameness = new Sameness();
        return sameness.alike(one, other) && sameness.restAlike();
    }

    static boolean sameIn(List<String> keywords, SchemaNode one, SchemaNode other) {
        Sameness sameness = new Sameness();
        return keywords.stream().allMatch(keyword -> sameness.alikeIn(keyword, one, other)) && sameness.restAlike();
    }

    private boolean restAlike() {
        while (!pending.isEmpty()) {
            List<SchemaNode> pair = pending.pop();
            if (!alike(pair.get(0), pair.get(1))) {
                return false;
            }
        }
        return true;
    }

    private boolean alike(SchemaNode one, SchemaNode other) {
        List<String> keywords = Subschemas.keywords(one);
        return Subschemas.isFalse(one) == Subschemas.isFalse(other)
                && keywords.size() == Subschemas.keywords(other).size()
                && keywords.stream().allMatch(keyword -> alikeIn(keyword, one, other));
    }

    private boolean alikeIn(String keyword, SchemaNode one, SchemaNode other) {
        JsonNode mine = Subschemas.value(one, keyword);
        JsonNode theirs = Subschemas.value(other, keyword);
        if (mine.isMissingNode() || theirs.isMissingNode()) {
            return mine.isMissingNode() && theirs.isMissingNode();
        } else if (!Subschemas.holdsSubschemas(keyword)) {
            // Where a dynamic reference leads is not written in it.
            return !keyword.endsWith("Ref") && JsonValues.same(mine, theirs);
        }
        List<SchemaNode> left = Subschemas.under(one, keyword);
        List<SchemaNode> right = Subschemas.under(other, keyword);
        if (mine.isArray() != theirs.isArray() || left.size() != right.size()) {
            return false;
        }
        if (!Applicators.namesItsSubschemas(keyword)) {
            IntStream.range(0, left.size()).forEach(index -> expect(left.get(index), right.get(index)));
            return true;
        }
        for (String name : Subschemas.names(one, keyword)) {
            boolean listsNames = mine.path(name).isArray() || theirs.path(name).isArray();
            if (!theirs.has(name) || (listsNames && !mine.path(name).equals(theirs.path(name)))) {
                return false;
            }
            expect(one.child(keyword, name), other.child(keyword, name));
        }
        return true;
    }

    private void expect(SchemaNode one, SchemaNode other) {
        if (seen.add(List.of(one, other))) {
            pending.add(List.of(one, other));
        }
    }
}
