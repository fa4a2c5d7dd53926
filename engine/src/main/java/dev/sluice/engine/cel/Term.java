package dev.sluice.engine.cel;

import com.fasterxml.jackson.databind.JsonNode;

/** A compiled part of an expression. */
interface Term {
    JsonNode in(Scope scope);
}
