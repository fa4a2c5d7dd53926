package dev.sluice.engine.model;

import dev.sluice.engine.verdict.Coded;

/** One turn of a conversation, in the form that every provider takes. */
public record Message(Role role, String text) {
    public enum Role implements Coded {
        SYSTEM,
        USER,
        ASSISTANT
    }
}
