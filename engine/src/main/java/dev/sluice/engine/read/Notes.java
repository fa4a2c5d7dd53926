package dev.sluice.engine.read;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sluice.engine.json.JsonValues;
import dev.sluice.engine.verdict.Change;
import dev.sluice.engine.verdict.ChangeKind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The edits and faults of one reading, each with the place in the document where it was met. */
final class Notes {
    /** One open object or list, and the member or item being read in it. */
    static final class Level {
        final @Nullable Level parent;
        final char bracket;
        final int depth;
        final boolean withinObject;

        @Nullable
        String key;

        int index = -1;

        /** Of the object or list itself, kept since one that needs an edit tends to need many. */
        private @Nullable String pointer;

        Level(@Nullable Level parent, char bracket) {
            this.parent = parent;
            this.bracket = bracket;
            this.depth = parent == null ? 1 : parent.depth + 1;
            this.withinObject = bracket == '{' || (parent != null && parent.withinObject);
        }
    }

    private static final int MAX_FAULTS = 20;

    /** Past this many characters, edits are listed once for each kind, or a record could be many times its source. */
    private static final int LISTED_CHARACTERS = 50_000;

    private static final int CHARACTERS_PER_EDIT = 50;

    private static final Set<ChangeKind> MOVES_BOUNDARIES = EnumSet.of(
            ChangeKind.INNER_QUOTES_ESCAPED,
            ChangeKind.QUOTES_REPLACED,
            ChangeKind.COMMA_ADDED,
            ChangeKind.COMMA_REMOVED,
            ChangeKind.BRACKET_CLOSED);

    @Nullable
    Level level;

    /** Counts the edits that decide where a value ends. */
    int boundaryEdits;

    boolean endsInString;

    private Set<Change> edits = Set.of();
    private List<Fault> faults = List.of();
    private Set<JsonNode> unsureObjects = Set.of();
    private int listed;
    private boolean stopped;

    /** Notes a piece of text that was replaced in the current value. */
    void edit(ChangeKind kind, @Nullable String before, @Nullable String after) {
        if (MOVES_BOUNDARIES.contains(kind)) {
            boundaryEdits++;
        }
        if (edits.isEmpty()) {
            edits = new LinkedHashSet<>();
        }
        if (listed > LISTED_CHARACTERS) {
            edits.add(new Change(kind, "", null, null));
            return;
        }
        String pointer = pointerInto(level);
        boolean isNew = edits.add(new Change(kind, pointer, TextNode.valueOf(before), TextNode.valueOf(after)));
        listed += isNew ? pointer.length() + CHARACTERS_PER_EDIT : pointer.length() / CHARACTERS_PER_EDIT;
    }

    /** Notes a fault after which reading goes on, so that a reviewer gets the rest of the document. */
    void fault(Fault.Kind kind, int offset) {
        if (faults.isEmpty()) {
            faults = new ArrayList<>();
        }
        if (faults.size() < MAX_FAULTS || stopped) {
            faults.add(new Fault(kind, pointerInto(level), offset));
        }
    }

    /** Notes the fault that ends the reading. */
    void stop(Fault.Kind kind, int offset) {
        if (!stopped) {
            stopped = true;
            fault(kind, offset);
        }
    }

    boolean stopped() {
        return stopped;
    }

    void markUnsure(JsonNode object) {
        if (unsureObjects.isEmpty()) {
            unsureObjects = Collections.newSetFromMap(new IdentityHashMap<>());
        }
        unsureObjects.add(object);
    }

    Reading finish(JsonNode value, int start, int end, Allowance allowance) {
        String stillOpen = "";
        for (Level open = level; open != null; open = open.parent) {
            stillOpen = open.bracket + stillOpen;
        }
        List<Change> listedEdits = listed == 0 ? List.of() : List.copyOf(edits);
        return new Reading(value, start, end, listedEdits, faults, unsureObjects, stillOpen, endsInString, allowance);
    }

    private static String pointerInto(@Nullable Level level) {
        if (level == null) {
            return "";
        } else if (level.pointer == null) {
            level.pointer = pointerInto(level.parent);
        }
        if (level.key != null) {
            return JsonValues.pointer(level.pointer, level.key);
        }
        return level.index >= 0 ? level.pointer + "/" + level.index : level.pointer;
    }
}
