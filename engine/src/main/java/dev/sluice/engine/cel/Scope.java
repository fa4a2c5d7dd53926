package dev.sluice.engine.cel;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.engine.regex.Budget;
import java.util.ArrayList;
import java.util.List;

/** The state of one evaluation. */
final class Scope {
    static final long MAX_STEPS = 5_000_000;

    /** Reading this many characters is one step. */
    private static final int CHARS_PER_STEP = 16;

    final JsonNode payload;
    final EventView event;
    final Budget budget = new Budget(MAX_STEPS);

    /** The variables of the loops that are running, the outermost first. */
    final List<JsonNode> locals = new ArrayList<>();

    Scope(JsonNode payload, EventView event) {
        this.payload = payload;
        this.event = event;
    }

    void spendOnText(long chars) {
        budget.spend(1 + chars / CHARS_PER_STEP);
    }
}
