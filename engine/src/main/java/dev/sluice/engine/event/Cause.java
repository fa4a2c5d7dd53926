package dev.sluice.engine.event;

import dev.sluice.engine.verdict.Coded;

/** Why no reviewer can help a record. */
public enum Cause implements Coded {
    NOT_AN_EVENT,
    UNKNOWN_CONTRACT,
    TOO_LARGE,
    /** Sluice itself failed on this record, which may be sound. */
    INTERNAL_ERROR,
    /** The response is the provider's report of a failed call, so there is no answer to judge. */
    PROVIDER_ERROR
}
