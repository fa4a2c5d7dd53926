package dev.sluice.engine.event;

import dev.sluice.engine.verdict.Coded;

/** Why no reviewer can help a record. */
public enum Cause implements Coded {
    NOT_AN_EVENT,
    UNKNOWN_CONTRACT,
    /** The record names a writer's schema that the registry does not have. */
    UNKNOWN_SCHEMA,
    /** The record names a writer's schema, and there is no registry to ask. */
    NO_REGISTRY,
    TOO_LARGE,
    /** Sluice itself failed on this record, which may be sound. */
    INTERNAL_ERROR,
    /** The record names a writer's schema, and the registry did not answer for as long as a record may wait. */
    REGISTRY_UNAVAILABLE,
    /** The response is the provider's report of a failed call, so there is no answer to judge. */
    PROVIDER_ERROR
}
