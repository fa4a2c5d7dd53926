package dev.sluice.topology.decision;

import dev.sluice.engine.verdict.Coded;
import dev.sluice.topology.queue.ItemKind;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** What a decision can ask for. */
public enum Action implements Coded {
    APPROVE,
    REJECT,
    REGENERATE,
    /** Takes the item for a while, or renews the user's own claim. */
    CLAIM,
    RELEASE,
    /** Releases the claim, whoever holds it. */
    REVOKE,
    MARK_RIGHT,
    MARK_WRONG,
    /** Judges the answer again under today's contract. */
    REPLAY,
    /** Gives the verdict that a replay would get, and changes nothing. */
    PREVIEW_REPLAY;

    boolean appliesTo(ItemKind kind) {
        return switch (this) {
            case CLAIM, RELEASE, REVOKE -> true;
            case MARK_RIGHT, MARK_WRONG -> kind == ItemKind.AUDIT;
            case APPROVE, REJECT, REGENERATE, REPLAY, PREVIEW_REPLAY -> kind == ItemKind.REVIEW;
        };
    }

    static @Nullable Action of(String code) {
        return Arrays.stream(values())
                .filter(action -> action.code().equals(code))
                .findAny()
                .orElse(null);
    }
}
